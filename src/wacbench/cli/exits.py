"""Turns errors that the user can mend into a message and an exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from wacbench.errors import WacbenchError
from wacbench.harness.faults import machine_fault


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def user_message(error: BaseException) -> str | None:
    """None for a bug, which deserves its traceback."""
    return str(error) if isinstance(error, WacbenchError) else machine_fault(error)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if (message := user_message(error)) is None:
            raise
        say(f"wacbench: {message}")
        sys.exit(2)
