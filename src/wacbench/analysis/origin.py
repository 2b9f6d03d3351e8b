"""Whether a record was made by the commit that it names, which the reference demands."""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from wacbench.jobs.fingerprints import ABSENT, Fingerprints, fingerprint, source_fingerprint
from wacbench.jobs.task import modules_of
from wacbench.locations import project_root
from wacbench.results.commits import MODIFIED, commit_of, git, is_in_history
from wacbench.results.job import Job
from wacbench.results.record import Record

# Records of the earlier formats list no files. Their jobs have one digest of all their code, which
# only their own commit can compute.
EARLIER_DIGEST = (
    "import sys; from importlib import import_module; "
    "print(import_module(sys.argv[1]).code_digest(*sys.argv[2:]))"
)


def objection_to(record: Record) -> str | None:
    """Why nobody could check it, if so."""
    commits = {"it": record.provenance.commit or ""}
    if record.job.pretraining:
        commits["its pretraining"] = record.pretraining.get("provenance", {}).get("commit") or ""
    for subject, commit in commits.items():
        if not commit:
            return f"{subject} names no commit"
        if commit.endswith(MODIFIED):
            return (
                f"{subject} was run from a modified tree. Commit, and run it again with a new --out"
            )
        if not (_is_installed(commit) or _is_in_history(commit)):
            return f"{subject} names the commit {commit[:12]}, which is not in this history"
    if record.code:
        # A run that failed may not have got as far as its own module.
        needed = [_file_of(module, record.code) for module in modules_of(record.job)]
        needed = needed if record.status != "failed" else []
        for name in sorted({*needed, *record.code}):
            if record.code.get(name) not in [_at(commit, name) for commit in commits.values()]:
                return f"its {name} is not that of the commit {commits['it'][:12]}"
        return None
    jobs = filter(None, [record.job, record.job.pretraining])
    for job, commit in zip(jobs, commits.values(), strict=True):
        if not _has_the_earlier_digest(job, commit):
            return f"its code is not that of the commit {commit[:12]}"
    return None


def code_at_its_commit(record: Record, names: Iterable[str]) -> Fingerprints | None:
    """None if that commit is not at hand."""
    commit = (record.provenance.commit or "").removesuffix(MODIFIED)
    return {name: _at(commit, name) for name in names} if _is_in_history(commit) else None


def _file_of(module: str, code: Fingerprints) -> str:
    stem = module.replace(".", "/")
    return f"{stem}/__init__.py" if f"{stem}/__init__.py" in code else f"{stem}.py"


@cache
def _is_in_history(commit: str) -> bool:
    return is_in_history(project_root(), commit)


def _is_installed(commit: str) -> bool:
    """A wheel has no history, but knows its own commit."""
    return not (project_root() / ".git").exists() and commit == commit_of(project_root())


@cache
def _at(commit: str, name: str) -> str:
    if _is_installed(commit):
        return fingerprint(name)
    source = git(project_root(), "show", f"{commit}:src/{name}")
    return ABSENT if source is None else source_fingerprint(source)


def _has_the_earlier_digest(job: Job, commit: str) -> bool:
    digest = getattr(job, "code_digest", None)
    return bool(digest) and digest == _earlier_digest(commit, *modules_of(job))


@cache
def _earlier_digest(commit: str, *modules: str) -> str | None:
    if (archive := git(project_root(), "archive", commit, "src")) is None:
        return None
    with TemporaryDirectory() as scratch, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch, filter="data")
        source = Path(scratch, "src")
        if not (file := next(source.glob("wacbench/*/code_digest.py"), None)):
            return None
        module = ".".join(file.relative_to(source).with_suffix("").parts)
        command = [sys.executable, "-P", "-c", EARLIER_DIGEST, module, *modules]
        variables = os.environ | {"PYTHONPATH": str(source)}
        return subprocess.run(command, env=variables, capture_output=True, text=True).stdout.strip()
