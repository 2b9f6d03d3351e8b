"""Calls a function in a process of its own, so that a crash or a leak stays there.

Importing torch and scikit-learn takes far longer than a cheap job. So one server imports them, and
each call is a fork of it. That fork is the keeper, which forks the worker and waits. When the
worker ends, or the caller says stop or dies, the keeper ends all that the worker has started.
"""

import faulthandler
import importlib
import io
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from wacbench.errors import WacbenchError
from wacbench.jobs.faults import RETRY, user_message
from wacbench.jobs.processes import die_with_parent, ending_what_it_starts, stop
from wacbench.locations import PACKAGE

Value = TypeVar("Value")
THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "NUMBA_NUM_THREADS",
)
PLUMBING = (str(PACKAGE / "jobs"), str(PACKAGE / "planning"), "<frozen", importlib.__path__[0])
# A process brings these on itself. Other signals come from outside, as when memory runs out.
CRASHES = ("SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGTRAP", "SIGSYS")
# The helpers of joblib and multiprocessing would warn of what they free after the worker's end.
NO_LEAK_WARNINGS = "ignore:resource_tracker:UserWarning"


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_memory_mb: int


class NoAnswerError(WacbenchError):
    """The worker crashed or left by itself or, if `time_limit` is given, ran out of that time."""

    def __init__(self, cause: str, usage: Usage, time_limit: float | None = None) -> None:
        super().__init__(cause, usage, time_limit)
        self.cause, self.usage, self.time_limit = cause, usage, time_limit

    def __str__(self) -> str:
        return self.cause


def preload(modules: Iterable[str]) -> None:
    """For the server, which starts at the first call that forks."""
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    multiprocessing.set_forkserver_preload(["wacbench.jobs.fork_server", *modules])


def call(
    function: Callable[[], Value],
    *,
    fork: bool = True,
    threads: int = 1,
    time_limit: float | None = None,
) -> Value:
    """Without `fork` it starts a new interpreter, and not the server."""
    # A user's json.py in the working folder must not stand in for Python's.
    os.environ["PYTHONSAFEPATH"] = "1"
    # The order of a set of strings must not differ from run to run.
    os.environ["PYTHONHASHSEED"] = "0"
    if NO_LEAK_WARNINGS not in (filters := os.environ.get("PYTHONWARNINGS", "")):
        os.environ["PYTHONWARNINGS"] = f"{filters},{NO_LEAK_WARNINGS}".lstrip(",")
    context: Any = multiprocessing.get_context("forkserver" if fork else "spawn")
    answers, sender = context.Pipe(duplex=False)
    line, keepers_line = context.Pipe()
    environment = dict(os.environ) | dict.fromkeys(THREAD_VARIABLES, str(threads))
    work = _Work(function, environment, None if fork and threads == 1 else threads, sender)
    keeper = context.Process(target=_keep, args=(work, keepers_line))

    def say_stop() -> None:
        with suppress(OSError):
            line.send_bytes(b"stop")

    answer, in_time = None, True
    with answers, line:
        with sender, keepers_line:
            keeper.start()
        stop.actions.add(say_stop)
        try:
            with suppress(EOFError, OSError):
                if not stop.signal and (in_time := answers.poll(time_limit)):
                    answer = answers.recv()
                    line.poll(None)
        finally:
            say_stop()
            keeper.join()
            stop.actions.remove(say_stop)
        if stop.signal:
            raise WacbenchError("it was stopped")
        if answer is None:
            raise _why_no_answer(line, None if in_time else time_limit)
    problem, value = answer
    if problem:
        raise WacbenchError(problem)
    return value  # type: ignore[no-any-return]


def flush_each_line() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)


def _why_no_answer(line: Connection, exceeded: float | None) -> WacbenchError:
    try:
        status, usage = line.recv()
    except (EOFError, OSError):
        return WacbenchError(f"its process was killed. {RETRY}")
    if exceeded:
        return NoAnswerError(f"it ran past its time limit of {exceeded:g} s", usage, exceeded)
    if status >= 0:
        return NoAnswerError(f"its process exited with status {status}, and no result", usage)
    name = next((known.name for known in signal.Signals if known == -status), f"signal {-status}")
    if name in CRASHES:
        return NoAnswerError(f"its process crashed: {signal.strsignal(-status)} ({name})", usage)
    hint = ", perhaps for want of memory" if name == "SIGKILL" else ""
    return WacbenchError(f"its process was ended by {name}{hint}. {RETRY}")


@dataclass(frozen=True)
class _Work:
    function: Callable[[], Any]
    environment: dict[str, str]
    # None where the libraries were imported with the right number.
    threads: int | None
    answers: Connection

    def run(self) -> None:
        os.environ.update(self.environment)
        del os.environ["PYTHONSAFEPATH"]
        sys.breakpointhook = _skip_breakpoint
        faulthandler.enable()
        # What a user's class prints must not wait in a buffer, where a kill would lose it.
        flush_each_line()
        if self.threads:
            from threadpoolctl import threadpool_limits

            threadpool_limits(self.threads)
            if torch := sys.modules.get("torch"):
                torch.set_num_threads(self.threads)
        try:
            self.answers.send(("", self.function()))
        except BaseException as error:
            self.answers.send((_described(error), None))
        sys.stdout.flush()
        sys.stderr.flush()


def _keep(work: _Work, line: Connection) -> None:
    """The keeper. Its last word on `line` is the worker's exit status, and what the worker used."""
    # Ctrl-C goes to the caller, who stops the worker. A class that catches it could not go on to
    # record a fit that was cut short.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    started = time.monotonic()
    with ending_what_it_starts():
        if (worker := os.fork()) == 0:
            try:
                line.close()
                die_with_parent()
                work.run()
            finally:
                # Python would wait for any threads that are left.
                os._exit(0)
        work.answers.close()
        # A kill of the caller's whole process group must leave the keeper to clean up.
        os.setpgid(0, 0)
        threading.Thread(target=_kill_when_told, args=(worker, line), daemon=True).start()
        _, status, used = os.wait4(worker, 0)
    seconds, cpu_seconds = time.monotonic() - started, used.ru_utime + used.ru_stime
    with suppress(OSError):
        usage = Usage(seconds, cpu_seconds, used.ru_maxrss // 1024)
        line.send((os.waitstatus_to_exitcode(status), usage))


def _kill_when_told(worker: int, line: Connection) -> None:
    """The line also closes when the caller dies."""
    with suppress(EOFError, OSError):
        line.recv_bytes()
    with suppress(ProcessLookupError):
        os.kill(worker, signal.SIGKILL)


def _described(error: BaseException) -> str:
    """A user's traceback starts at their own code."""
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_code.co_filename.startswith(PLUMBING):
        frames = frames.tb_next
    known = None if isinstance(error, ImportError) else user_message(error)
    return known or "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def _skip_breakpoint(*arguments: Any, **options: Any) -> None:
    """A worker has no terminal to read from, so the debugger would quit and fail the job."""
    sys.breakpointhook = lambda *arguments, **options: None
    print("breakpoint() is skipped here: it stops only in a run under --direct", file=sys.stderr)
