"""Writes the commit into the wheel and the source archive, so that their records can name it."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommitHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        root = Path(self.root)
        commits = runpy.run_path(str(root / "src/wacbench/results/commits.py"))
        # An editable install asks git.
        if version == "editable" or not (commit := commits["commit_of"](root)):
            return
        self._scratch = TemporaryDirectory()
        stamp = Path(self._scratch.name, commits["STAMP"])
        stamp.write_text(commit + "\n")
        folder = "wacbench/bundled/" if self.target_name == "wheel" else ""
        build_data["force_include"][str(stamp)] = folder + stamp.name
