"""`wacbench doctor`."""

from typing import Any

import typer

from wacbench.cli.options import Device, SuiteArgument, content_options, suite_options, with_options
from wacbench.engine.doctor import examine
from wacbench.engine.request import plan_from


@with_options(suite_options, content_options)
def doctor(suite: SuiteArgument = "paper", device: Device = None, **options: Any) -> None:
    """Check this machine before a long run: devices, data, disk and memory, and the hours."""
    problems = examine(plan_from(options | {"suite": suite, "device": device}, "paper"))
    print("", *(problems or ["Nothing stands in the way."]), sep="\n")
    raise typer.Exit(1 if problems else 0)
