"""A private copy of the project, to be run through its real commands and then edited or damaged."""

import csv
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from signal import SIGKILL
from tempfile import TemporaryFile

import yaml

from support import launcher
from wacbench.locations import cache_folder, project_root
from wacbench.results.formats import read_result
from wacbench.results.store import SHELF

PARTS = ("src", "workflow", "profiles", "config", "datasets", "methods", "experiments")


class Project:
    def __init__(self, root: Path, source: Path | None = None):
        self.root, self.out = root, root / "results/suite"
        if source:
            shutil.copytree(source, root, symlinks=True, dirs_exist_ok=True)
        else:
            for part in PARTS:
                shutil.copytree(project_root() / part, root / part)
            shutil.copy(project_root() / "Snakefile", root)
            # Their keys cover the code, so all copies can share them, and need not import torch.
            (cache_folder() / "descriptions").mkdir(exist_ok=True)
            (root / "cache").mkdir()
            (root / "cache/descriptions").symlink_to(cache_folder() / "descriptions")
        self.env = os.environ | {
            "PYTHONPATH": str(root / "src"),
            "WACBENCH_CACHE": str(root / "cache"),
            "WACBENCH_MIRROR": str(root / "mirror"),
            "WACBENCH_OFFLINE": "1",
            "XDG_CACHE_HOME": str(root / "xdg"),
            "CUDA_VISIBLE_DEVICES": "",
        }

    def suite(self, methods, **keys):
        suite = {"datasets": ["digits"], "methods": methods, "seeds": 1, "budget": "quick"}
        # They take seconds to draw, and few tests look at them.
        suite["figures"] = False
        (self.root / "suite.yaml").write_text(yaml.safe_dump(suite | keys))

    def add_method(self, name, source, **card):
        """`source` defines the class `Method`."""
        (self.root / f"src/wacbench/methods/{name}.py").write_text(source)
        budgets = {budget: {} for budget in ("paper", "cpu", "quick")}
        card |= {"title": name, "class": f"wacbench.methods.{name}:Method", "revision": 1}
        text = yaml.safe_dump(card | {"citation": "A test.", "budgets": budgets})
        (self.root / f"methods/{name}.yaml").write_text(text)

    def edit(self, file, old, new, count=-1):
        """For cards and for a test's own files. Returns a function that undoes it."""
        text = (self.root / file).read_text()
        assert old in text
        (self.root / file).write_text(text.replace(old, new, count))
        return lambda: (self.root / file).write_text(text)

    def extend(self, file, code):
        """Adds code at a module's end. Returns a function that takes it away again."""
        text = (self.root / file).read_text()
        (self.root / file).write_text(f"{text}\n{code}\n")
        return lambda: (self.root / file).write_text(text)

    def command(self, module, *arguments, status=0, new_interpreter=False, **options):
        """What it printed, once its exit status is as expected.

        It is a fork of the launcher, unless it needs a new interpreter or options of Popen.
        """
        arguments = ["-m", module, *map(str, arguments)]
        with TemporaryFile("a+") as output:
            if new_interpreter or options:
                options |= {"cwd": self.root, "env": self.env, "stdout": output, "stderr": output}
                command = [sys.executable, "-P", *arguments]
                ended = subprocess.run(command, **options, text=True, timeout=600).returncode
            else:
                with self._launched(arguments, output) as process:
                    ended = process.wait(600)
            output.seek(0)
            printed = output.read()
        assert ended == status, printed
        return printed

    def wacbench(self, *arguments, **options):
        return self.command("wacbench", *arguments, **options)

    def run(self, *arguments, **options):
        return self.wacbench("run", "suite.yaml", *arguments, **options)

    def status(self, *arguments):
        return self.wacbench("status", "suite.yaml", *arguments)

    @contextmanager
    def started(self, *arguments):
        """`wacbench run` in a process group of its own, as a terminal would start it."""
        command = ["-m", "wacbench", "run", "suite.yaml", *arguments]
        with (self.root / "started.log").open("a") as log, self._launched(command, log) as process:
            yield process

    def wait_for(self, pattern, process):
        def is_there():
            # A job that ends removes its checkpoints' folder, perhaps during the search.
            with suppress(FileNotFoundError):
                return any(self.out.glob(pattern))
            return False

        deadline = time.monotonic() + 300
        while not is_there():
            alive = process.poll() is None and time.monotonic() < deadline
            assert alive, (self.root / "started.log").read_text()
            time.sleep(0.01)

    def git(self, *arguments):
        author = ["-c", "user.name=A test", "-c", "user.email=test@example.org"]
        command = ["git", *author, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.check_output(command, cwd=self.root, text=True).strip()

    def commit(self):
        """Makes the copy a checkout, if it is none yet. Returns the commit."""
        self.git("init", "--quiet")
        (self.root / ".gitignore").write_text("__pycache__\n")
        self.git("add", ".gitignore", *PARTS)
        self.git("commit", "--quiet", "--allow-empty", "--message", "A state")
        return self.git("rev-parse", "HEAD")

    def only(self, pattern):
        (path,) = self.root.glob(pattern)
        return path

    def rows(self):
        with (self.out / "runs.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def table(self):
        return (self.out / "table1.md").read_text(encoding="utf-8")

    def products(self):
        """Every finished run and auto-encoder, and when it was written."""
        paths = [*self.out.rglob("record.json"), *self.out.rglob("autoencoder.safetensors")]
        paths = [path for path in paths if path.parents[1].name != SHELF]
        return {str(path.relative_to(self.out)): path.stat().st_mtime_ns for path in paths}

    def predictions(self):
        runs = map(read_result, self.out.rglob("record.json"))
        return {str(r.job): {k: v.tolist() for k, v in r.arrays.items()} for r in runs}

    @contextmanager
    def _launched(self, arguments, output):
        process = launcher.Command(arguments, self.root, self.env, output)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, SIGKILL)
            process.wait(60)
