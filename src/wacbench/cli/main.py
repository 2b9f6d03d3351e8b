"""The `wacbench` command. Each subcommand imports what it needs, so that all start quickly."""

import atexit
import gc

import typer

from wacbench.cli import check, doctor, listing, model, reference, run, select
from wacbench.engine.messages import plain_errors
from wacbench.jobs.processes import leave, stop

app = typer.Typer(
    help="A reproducibility benchmark for deep clustering.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(run.run)
app.command()(run.tune)
app.command()(run.tables)
app.command()(run.status)
app.command()(doctor.doctor)
app.command("list")(listing.list_all)
app.command()(model.fit)
app.command()(model.predict)
app.command()(select.select)
app.command()(check.check)
app.add_typer(reference.app, name="reference")


def main() -> None:
    # Importing torch and scikit-learn makes very many objects, which all stay alive. Searching
    # them for garbage, again and again and once more at exit, is a third of a short job's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        with plain_errors():
            app(prog_name="wacbench")
    except SystemExit as end:
        leave(128 + stop.signal if stop.signal else end.code)
