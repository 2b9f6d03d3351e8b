"""The options that several commands share. Each group is declared once, as a signature."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from wacbench.cards.published import METRICS

Command = TypeVar("Command", bound=Callable[..., None])


def _file_option(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Your own files", show_default=False)


Budget = Annotated[str | None, typer.Option(help="paper, cpu or quick.")]
Cores = Annotated[int | None, typer.Option(min=1, help="Jobs at once.", show_default="all cores")]
Device = Annotated[str | None, typer.Option(help="auto, cpu, cuda or cuda:N.")]
SuiteArgument = Annotated[
    str, typer.Argument(help="A bundled suite, such as paper or quick, or a YAML file.")
]


def suite_options(
    datasets: Annotated[str | None, typer.Option(help="Names or files, comma-separated.")] = None,
    methods: Annotated[
        str | None,
        typer.Option(help="Names, module:Class, file.py:Class, cards or files of clusters."),
    ] = None,
    experiments: Annotated[str | None, typer.Option(help="Experiments, by name, or all.")] = None,
    features: Annotated[
        str | None,
        typer.Option(help="Cluster a pretrained model's embeddings: see `wacbench list`."),
    ] = None,
    metrics: Annotated[
        str | None, typer.Option(help=f"The tables' scores, of {', '.join(METRICS)}.")
    ] = None,
    difference_from: Annotated[
        str | None, typer.Option(help="A method. Adds tables of the others' differences from it.")
    ] = None,
    seeds: Annotated[int | None, typer.Option(help="How many: 5 means seeds 0 to 4.")] = None,
    first_seed: Annotated[int | None, typer.Option(help="Count the seeds from here.")] = None,
    budget: Budget = None,
    out: Annotated[
        Path | None, typer.Option(help="The results folder.", show_default="results/SUITE")
    ] = None,
    time_limit: Annotated[
        str | None, typer.Option(help="A job that runs for longer fails: 90s, 30m or 2h.")
    ] = None,
    with_reference: Annotated[
        bool | None, typer.Option("--with-reference", help="Take matching runs from the reference.")
    ] = None,
) -> None: ...


def content_options(
    label_column: Annotated[str | None, _file_option("Its name, or first or last.")] = None,
    labels: Annotated[str | None, _file_option("A file with one label for each row.")] = None,
    clusters: Annotated[
        str | None, _file_option("K, several as in 4,6,8, or auto. Needed without labels.")
    ] = None,
    scale: Annotated[
        str | None,
        _file_option("auto, none, standard, min-max and more: see docs/own-data.md."),
    ] = None,
    unlabelled: Annotated[
        str | None, _file_option("The label of rows that have none, or NA for all missing labels.")
    ] = None,
    keep_columns: Annotated[
        str | None, _file_option("Features that look like ids, or like the labels.")
    ] = None,
    category_columns: Annotated[
        str | None, _file_option("Columns of numbers that are categories, such as postal codes.")
    ] = None,
    by_position: Annotated[
        bool | None,
        _file_option("Match labels and clusters by position, and not by id.", "--by-position"),
    ] = None,
) -> None: ...


def layout_options(
    ignore_columns: Annotated[str | None, _file_option("Columns that are no features.")] = None,
    text_column: Annotated[
        str | None,
        _file_option("A column of raw text to cluster, or line for one text on each line."),
    ] = None,
    array: Annotated[
        str | None, _file_option("The array, layer or sheet with the features.")
    ] = None,
    id_column: Annotated[str | None, _file_option("The column that names the rows.")] = None,
    missing: Annotated[
        str | None, _file_option("What to do with missing values: drop their rows, or impute.")
    ] = None,
    images: Annotated[
        bool | None, _file_option("Whether an array holds images.", "--images/--no-images")
    ] = None,
    transpose: Annotated[
        bool | None, _file_option("The items are its columns.", "--transpose")
    ] = None,
    thousands: Annotated[str | None, _file_option("The mark between thousands.")] = None,
    header: Annotated[
        bool | None, _file_option("Whether there is a header row.", "--header/--no-header")
    ] = None,
    separator: Annotated[str | None, _file_option("Between fields: , ; | tab or space.")] = None,
    quotes: Annotated[
        bool | None, _file_option("Whether quotes enclose fields.", "--quotes/--no-quotes")
    ] = None,
    decimal: Annotated[str | None, _file_option("The decimal mark: . or ,")] = None,
    encoding: Annotated[str | None, _file_option("Of a text file, if not UTF-8.")] = None,
) -> None: ...


def with_options(*groups: Callable[..., None]) -> Callable[[Command], Command]:
    """Gives a command the options of `groups`, in place of its `**options`."""

    def decorate(command: Command) -> Command:
        functions: list[Callable[..., None]] = [command, *groups]
        parameters = [
            parameter.replace(kind=Parameter.KEYWORD_ONLY)
            for function in functions
            for parameter in signature(function).parameters.values()
            if parameter.kind is not Parameter.VAR_KEYWORD
        ]
        vars(command)["__signature__"] = signature(command).replace(parameters=parameters)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return decorate


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
