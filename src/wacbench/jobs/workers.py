"""Calls a function in a process of its own, so that a crash or a leak stays there.

Importing torch and scikit-learn takes far longer than a cheap job. So one server imports them, and
each job is a fork of it.
"""

import importlib
import io
import multiprocessing
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from wacbench.errors import WacbenchError
from wacbench.jobs.faults import user_message
from wacbench.locations import PACKAGE

Value = TypeVar("Value")
THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "NUMBA_NUM_THREADS",
)
PLUMBING = (str(PACKAGE / "jobs"), str(PACKAGE / "planning"), "<frozen", importlib.__path__[0])


def preload(modules: Iterable[str]) -> None:
    """For the server, which starts at the first call that forks."""
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    if sys.platform != "win32":
        multiprocessing.set_forkserver_preload(["wacbench.jobs.fork_server", *modules])


def call(
    function: Callable[[], Value],
    *,
    fork: bool = True,
    threads: int = 1,
    timeout: float | None = None,
    at_timeout: Callable[[], None] | None = None,
) -> Value:
    """After `timeout` seconds it calls `at_timeout` and waits on, or else raises TimeoutError."""
    # A user's json.py in the working folder must not stand in for Python's.
    os.environ["PYTHONSAFEPATH"] = "1"
    forks = fork and sys.platform != "win32"
    context: Any = multiprocessing.get_context("forkserver" if forks else "spawn")
    answers, sender = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(function, dict(os.environ), threads, sender))
    worker.start()
    sender.close()
    try:
        if not answers.poll(timeout):
            if at_timeout is None:
                worker.kill()
                raise TimeoutError
            at_timeout()
        problem, value = answers.recv()
    except EOFError:
        worker.join()
        how = f"signal {-worker.exitcode}" if worker.exitcode < 0 else f"status {worker.exitcode}"
        problem, value = f"its process was ended by {how}", None
    finally:
        worker.join()
    if problem:
        raise WacbenchError(problem)
    return value  # type: ignore[no-any-return]


def flush_each_line() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)


def _skip_breakpoint(*arguments: Any, **options: Any) -> None:
    """A worker has no terminal to read from, so the debugger would quit and fail the job."""
    sys.breakpointhook = lambda *arguments, **options: None
    print("breakpoint() is skipped here: it stops only in a run under --direct", file=sys.stderr)


def _work(
    function: Callable[[], Any], environment: dict[str, str], threads: int, answers: Connection
) -> None:
    os.environ.update(environment | dict.fromkeys(THREAD_VARIABLES, str(threads)))
    del os.environ["PYTHONSAFEPATH"]
    sys.breakpointhook = _skip_breakpoint
    # What a user's class prints must not wait in a buffer, where a kill would lose it.
    flush_each_line()
    if threads > 1:
        from threadpoolctl import threadpool_limits

        threadpool_limits(threads)
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(threads)
    try:
        answers.send(("", function()))
    except KeyboardInterrupt:
        answers.send(("interrupted", None))
    except (Exception, SystemExit) as error:
        # A user's traceback starts at their own code.
        frames = error.__traceback__
        while frames and frames.tb_next and frames.tb_frame.f_code.co_filename.startswith(PLUMBING):
            frames = frames.tb_next
        shown = "".join(traceback.format_exception(type(error), error, frames)).rstrip()
        known = None if isinstance(error, ImportError) else user_message(error)
        answers.send((known or shown, None))
