"""Asks the examiner about a user's class. It has its own process, so that a crash stays there."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wacbench.errors import WacbenchError

SHOWN_LINES = 60


def examine(task: str, timeout: float | None = None, **request: Any) -> Any:
    with TemporaryDirectory(prefix="wacbench-") as scratch:
        exchange, log = Path(scratch, "exchange.json"), Path(scratch, "log")
        exchange.write_text(json.dumps({"task": task, **request}))
        command = [sys.executable, "-P", "-u", "-m", "wacbench.harness.own.examiner", exchange]
        # A file, since a pipe would stay open in any worker that outlives a timeout.
        with log.open("wb") as output:
            status = subprocess.run(
                [*map(str, command)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=timeout,
                check=False,
            ).returncode
        if status:
            lines = log.read_text(errors="replace").splitlines()[-SHOWN_LINES:]
            if status < 0:
                lines.append(f"it was ended by signal {-status}")
            raise WacbenchError("\n".join(lines))
        return json.loads(exchange.read_text())
