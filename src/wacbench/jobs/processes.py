"""Ends processes: all that a job has started, and all jobs when the run is told to stop."""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

# Of Linux's prctl.
SET_SIGNAL_AT_PARENTS_DEATH, ADOPT_ORPHANS = 1, 36
# Between SIGTERM and SIGKILL. joblib's helper uses it to free the shared memory.
SECONDS_TO_END = 2.0


class Stop:
    """Whether a signal has told this run to stop, and what must happen then."""

    def __init__(self) -> None:
        self.signal: int | None = None
        self.actions: set[Callable[[], None]] = set()

    def on_signals(self) -> None:
        """SIGTERM and SIGHUP then act as Ctrl-C does, unless they are ignored, as by nohup."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._handle)

    def now(self, number: int = signal.SIGTERM) -> None:
        self.signal = number
        for action in self.actions.copy():
            action()

    def raise_if_stopped(self) -> None:
        """For where the KeyboardInterrupt may have been caught, as users' training loops do."""
        if self.signal:
            raise KeyboardInterrupt

    def _handle(self, number: int, frame: Any) -> None:
        # A second signal ends this process at once.
        signal.signal(number, signal.SIG_DFL)
        self.now(number)
        raise KeyboardInterrupt


stop = Stop()


@contextmanager
def ending_what_it_starts() -> Iterator[None]:
    """At the block's end no process that began within it is left, even one that has detached."""
    _prctl(ADOPT_ORPHANS, 1)
    earlier = _children()
    try:
        yield
    finally:
        deadline = time.monotonic() + SECONDS_TO_END
        # The children of a child that ends become this process's own.
        while left := _children() - earlier:
            number = signal.SIGTERM if time.monotonic() < deadline else signal.SIGKILL
            for child in left:
                with suppress(ProcessLookupError, ChildProcessError):
                    os.kill(child, number)
                    os.waitpid(child, os.WNOHANG)
            time.sleep(0.01)


def leave(status: Any) -> NoReturn:
    """As sys.exit, but without waiting for a thread that a class has left under --direct."""
    if all(thread.daemon or thread is threading.main_thread() for thread in threading.enumerate()):
        sys.exit(status)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status if isinstance(status, int) else int(bool(status)))


def die_with_parent() -> None:
    _prctl(SET_SIGNAL_AT_PARENTS_DEATH, signal.SIGKILL)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def _children() -> set[int]:
    if sys.platform != "linux":
        return set()
    try:
        # This is quick, and most jobs have no child at all.
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return set()
    found = set()
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            # After the program's name come its state and its parent.
            if int((entry / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.add(int(entry.name))
    return found
