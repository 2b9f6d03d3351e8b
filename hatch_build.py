"""Adds to a build what the checkout has no file for: its commit, and the packed reference."""

import runpy
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The reference's records hold their scores, so most of its arrays can stay in the repository.
IN_THE_WHEEL = ("**/*.json", "runs/*/digits/**/*.npz", "runs/*/hhar/**/*.npz")


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # An editable install reads the checkout.
        if version == "editable":
            return
        self._scratch = TemporaryDirectory()
        root, scratch = Path(self.root), Path(self._scratch.name)
        commits = runpy.run_path(str(root / "src/wacbench/results/commits.py"))
        if commit := commits["commit_of"](root):
            (scratch / commits["STAMP"]).write_text(commit + "\n")
        folder = ""
        if self.target_name == "wheel":
            folder = "wacbench/bundled/"
            pack(root / "results/reference", scratch / "reference.tar.xz")
        for file in scratch.iterdir():
            build_data["force_include"][str(file)] = folder + file.name


def pack(reference: Path, target: Path) -> None:
    """Records are much alike, so one archive is far smaller than each compressed on its own."""
    with tarfile.open(target, "w:xz") as archive:
        for pattern in IN_THE_WHEEL:
            for file in sorted(reference.glob(pattern)):
                archive.add(file, file.relative_to(reference).as_posix())
