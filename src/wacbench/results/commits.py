"""Which commit of the project is installed, and what earlier commits held.

It imports only the standard library, since the wheel's build runs it too.
"""

import subprocess
from pathlib import Path

# What a run's result can depend on.
SOURCES = ("src", "methods", "datasets", "experiments")
MODIFIED = "-modified"
# Names the commit where there is no repository: in a wheel, or a source archive.
STAMP = "COMMIT"


def git(root: Path, *arguments: str) -> bytes | None:
    """What it printed. None if it failed, or if `root` is no checkout."""
    if not (root / ".git").exists():
        return None
    command = ["git", "--no-optional-locks", "-C", str(root), *arguments]
    try:
        return subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def commit_of(root: Path) -> str | None:
    """With "-modified" if code or cards differ from it."""
    if head := git(root, "rev-parse", "HEAD"):
        changes = git(root, "status", "--porcelain", "--untracked-files=all", "--", *SOURCES)
        return head.decode().strip() + ("" if changes == b"" else MODIFIED)
    return (root / STAMP).read_text().strip() if (root / STAMP).exists() else None


def is_in_history(root: Path, commit: str) -> bool:
    """Whether the checkout is at this commit or has grown from it."""
    is_a_hash = len(commit) >= 40 and set(commit) <= set("0123456789abcdef")
    return is_a_hash and git(root, "merge-base", "--is-ancestor", commit, "HEAD") is not None
