"""Errors whose message is written for the user, and needs no traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

SHOWN_CHOICES = 30


class WacbenchError(Exception):
    pass


class DamagedFileError(WacbenchError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path} is damaged ({problem})")
        self.path = path


def unknown_name(what: str, name: object, known: Iterable[str]) -> str:
    """A message for a misspelt name, with the nearest one that exists."""
    by_lower_case = {option.lower(): option for option in known}
    nearest = get_close_matches(str(name).lower(), by_lower_case, n=1, cutoff=0.5)
    if nearest:
        return f"unknown {what} {name!r}; did you mean {by_lower_case[nearest[0]]!r}?"
    choices = sorted(by_lower_case.values())
    shown = ", ".join(choices[:SHOWN_CHOICES])
    if len(choices) > SHOWN_CHOICES:
        shown += ", ..."
    return f"unknown {what} {name!r}; the choices are {shown or 'none'}"


@contextmanager
def naming(subject: object) -> Iterator[None]:
    """Says which file or method a message is about."""
    try:
        yield
    except WacbenchError as error:
        raise WacbenchError(f"{subject}: {error}") from error
