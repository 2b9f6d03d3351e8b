"""Reads new rows for a fitted model, by the steps that its training file took."""

from pathlib import Path

from wacbench.datasets.own.contents import Contents, listed
from wacbench.datasets.own.encoding import Encoding
from wacbench.datasets.own.formats import read_contents
from wacbench.datasets.own.options import FileOptions, format_of
from wacbench.datasets.own.text import word_counts
from wacbench.errors import WacbenchError


def read_new_rows(
    path: Path,
    options: FileOptions,
    columns: list[str] | None,
    n_numbers: int,
    encoding: Encoding | None = None,
) -> Contents:
    """The model's columns by name where both have names, or else by position.

    Gaps are treated as they were in training, unless `options` say otherwise.
    """
    encoding = encoding or Encoding()
    missing = options.missing or encoding.missing
    if missing == "impute" and encoding.missing != "impute":
        raise WacbenchError(
            "the model holds no values to impute. Fit it with --missing impute, or give "
            "--missing drop"
        )
    names = [column.name for column in encoding.categories]
    options = options.model_copy(update={"category_columns": names, "missing": missing})
    contents = read_contents(path, options, columns or [])
    if contents.texts and not encoding.by_script:
        contents.features = word_counts(contents.texts, columns, by_script=False)[0]
    if format_of(path) == "svmlight" and contents.features.shape[1] < n_numbers:
        # The format does not say how many columns follow the last one in use.
        contents.features.resize(contents.features.shape[0], n_numbers)
    if (found := contents.features.shape[1]) != n_numbers:
        notes = "".join(f"; {note}" for note in contents.notes)
        raise WacbenchError(
            f"{path} has {found} features, and the model takes {n_numbers}{notes}. "
            "See --ignore-columns"
        )
    for column in encoding.categories:
        values = contents.categories[column.name]
        if others := sorted(set(values[column.positions(values) == len(column.common)]) - {None}):
            contents.remedies.append(
                f"taken as rare values of {column.name!r}: {listed([*map(repr, others)])}"
            )
    return contents
