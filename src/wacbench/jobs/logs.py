"""A job's log file."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def last_message(file: Path) -> str:
    """With its job's name. Empty until there is one."""
    with suppress(OSError), file.open("rb") as log:
        log.seek(max(0, file.stat().st_size - 1000))
        return log.read().decode(errors="replace").rstrip().rpartition("\n")[2]
    return ""


def logged(work: Callable[[], object], name: str, file: Path, verbose: bool) -> None:
    """The terminal gets warnings, or with `verbose` all messages, each under the job's name."""
    logger = logging.getLogger("wacbench")
    logger.setLevel(logging.INFO)
    file.parent.mkdir(parents=True, exist_ok=True)
    terminal, log = logging.StreamHandler(), logging.FileHandler(file, encoding="utf-8")
    terminal.setLevel(logging.INFO if verbose else logging.WARNING)
    for handler in (terminal, log):
        handler.setFormatter(logging.Formatter("%(job)s: %(message)s", defaults={"job": name}))
        logger.addHandler(handler)
    # On a full disk, the job's own message says more than a traceback from the log.
    logging.raiseExceptions = False
    try:
        work()
    except Exception:
        logger.removeHandler(terminal)
        logger.exception("stopped")
        raise
    finally:
        for handler in (terminal, log):
            logger.removeHandler(handler)
            with suppress(OSError):
                handler.close()
