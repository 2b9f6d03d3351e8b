"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

SuiteArgument = Annotated[str, typer.Argument(help="paper, cpu, quick, or a suite's YAML file.")]
Datasets = Annotated[str | None, typer.Option(help="Comma-separated, in place of the suite's.")]
Methods = Annotated[str | None, typer.Option(help="Comma-separated, in place of the suite's.")]
Seeds = Annotated[int | None, typer.Option(help="How many: 5 means seeds 0 to 4.")]
FirstSeed = Annotated[int | None, typer.Option(help="Count the seeds from here.")]
Budget = Annotated[str | None, typer.Option(help="paper, cpu or quick.")]
Out = Annotated[Path | None, typer.Option(help="The results folder.", show_default="results/SUITE")]
Cores = Annotated[int | None, typer.Option(min=1, help="Jobs at once.", show_default="all cores")]
