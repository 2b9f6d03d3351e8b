"""CSV, TSV and their kin, as a data frame whose index is each row's line in the file."""

import csv
import warnings
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from wacbench.datasets.own.columns import ID_NAME, find_column
from wacbench.datasets.own.contents import listed
from wacbench.datasets.own.layout import (
    MISSING,
    Layout,
    ambiguous_mark,
    count_numbers,
    records,
    rows_of,
)
from wacbench.datasets.own.options import FileOptions, check_size, opened
from wacbench.errors import WacbenchError

HEAD_LINES = 200
HEAD_CHARACTERS = 2_000_000


def read_head(path: Path, encoding: str) -> list[str]:
    with opened(path, encoding=encoding, newline="") as file:
        head = [*islice(file, 10), *file.readlines(HEAD_CHARACTERS)][:HEAD_LINES]
    if nul := [number for number, line in enumerate(head, 1) if "\0" in line]:
        raise WacbenchError(
            f"it is not plain text: line {nul[0]} has a NUL. For UTF-16, give --encoding utf-16"
        )
    return head


def read_frame(path: Path, layout: Layout, options: FileOptions) -> tuple[pd.DataFrame, list[str]]:
    _check_size(path, layout, options)
    names = layout.names or [str(n + 1) if n < layout.filled else "" for n in range(layout.width)]
    # As numbers, the classes 1.1 and 1.10 would be one.
    named = options.label_column, options.text_column, options.id_column
    as_text = [find_column(name, names) for name in named if name and not options.transpose]
    quoted = _quotes_are_marks(path, layout, options)
    frame = _parsed(path, layout, options, as_text, quoted)
    for position in frame.select_dtypes(exclude="number"):
        frame[position] = frame[position].mask(frame[position].astype(str).str.isspace())
    for position in as_text:
        texts = frame[position].str.strip()
        frame[position] = texts.mask(texts.isin(missing_marks(path, options.encoding, texts)))
    frame.index += layout.first_data_line
    frame.columns = pd.Index(names)
    frame = frame[
        frame.notna().any(axis=1) | _lines_with_text(path, frame, layout, options, quoted)
    ]
    numbers = frame.select_dtypes("number")
    _refuse_totals(numbers)
    if not (options.decimal or layout.thousands):
        _refuse_thousands_as_decimals(numbers, layout.decimal)

    notes = []
    if layout.titles:
        lines = listed([str(row.line) for row in layout.titles])
        notes.append(f"skipped as a title above the table: line {lines}")
    if layout.thousands and not options.thousands:
        notes.append(f"{layout.thousands!r} is taken as the mark between thousands")
    if layout.names is None:
        notes.append("it has no header, so its columns are numbered from 1 (see --header)")
    return frame, notes


def missing_marks(path: Path, encoding: str, texts: Iterable[str]) -> list[str]:
    """Those among `texts` that mean a missing value. In quotes, "NA" is a word like any other."""
    if not (marks := Counter(text for text in texts if text in MISSING[1:])):
        return [""]
    with opened(path, encoding=encoding) as file:
        content = file.read()
    return ["", *(mark for mark, count in marks.items() if content.count(f'"{mark}"') < count)]


def _refuse_totals(numbers: pd.DataFrame) -> None:
    values = numbers.loc[:, numbers.iloc[-1:].notna().all().to_numpy()].to_numpy(float)
    if len(values) > 5 and np.count_nonzero(values[-1]) > 1:
        sums = np.nansum(values[:-1], axis=0)
        if np.allclose(values[-1], sums, rtol=1e-3, atol=0) and np.isfinite(sums).all():
            raise WacbenchError(f"line {numbers.index[-1]} is the total of those above: remove it")


def _refuse_thousands_as_decimals(numbers: pd.DataFrame, mark: str) -> None:
    """2.852 in a column whose whole numbers are like 570, however far down it stands."""
    values = abs(numbers.to_numpy(float))
    broken = values > np.floor(values)
    largest = np.where(broken, 0, values).max(axis=0, initial=0)
    for n in np.flatnonzero(broken.any(axis=0) & (largest >= 100) & (largest < 1000)):
        parts = values[broken[:, n], n]
        digits = np.round(parts * 1000)
        fits = np.allclose(parts * 1000, digits, rtol=1e-12) and (digits % 10 > 0).mean() > 0.5
        # One or two whole numbers among decimals are chance, unless they are far larger.
        hundreds = np.unique(values[~broken[:, n] & (values[:, n] >= 100), n])
        many = len(hundreds) > max(2, len(parts) / 50)
        if fits and parts.min() > 1 and (many or largest[n] > 10 * parts.max()):
            line = numbers.index[broken[:, n]][0]
            raise ambiguous_mark(line, f"{parts[0]:.3f}".replace(".", mark))


def _check_size(path: Path, layout: Layout, options: FileOptions) -> None:
    """Counting lines takes a moment, where parsing them could take minutes."""
    with opened(path, encoding=options.encoding) as file:
        n_lines = sum(chunk.count("\n") for chunk in iter(partial(file.read, 1 << 22), ""))
    shape = n_lines - layout.first_data_line + 1, layout.width
    check_size(*shape[::-1] if options.transpose else shape)


def _quotes_are_marks(path: Path, layout: Layout, options: FileOptions) -> bool:
    """A stray quote would swallow the rows up to the next one. Unlike the lines of a quoted text,
    each of those looks like a row by itself."""
    with opened(path, encoding=options.encoding, newline="") as file:
        if not any(line.count('"') % 2 for line in file):
            return True
        file.seek(0)
        lines = file.readlines()[layout.first_data_line - 1 :]
    reader = records(lines, layout.separator)
    start, strays, texts = 0, [], 0
    for _ in reader:
        if reader.line_num > start + 1:
            spanned = lines[start : reader.line_num]
            first, *rest = (_looks_like_a_row(line, layout) for line in spanned if line.strip())
            if first and 2 * sum(rest) >= len(rest):
                strays.append(start + layout.first_data_line)
            else:
                texts += 1
        start = reader.line_num
    # A program that quotes its line breaks leaves no stray quotes.
    if len(strays) < max(1, texts):
        return True
    if layout.separator != "\t":
        raise WacbenchError(f"line {strays[0]} opens a quote that would swallow the next rows")
    return False


def _looks_like_a_row(line: str, layout: Layout) -> bool:
    cells = line.rstrip("\r\n").replace('"', "").split(layout.separator)
    if len(cells) == layout.width and all(cell[:1].strip() for cell in cells):
        return True
    return len(cells) > 1 and count_numbers(map(str.strip, cells)) >= layout.numbers > 0


def _parsed(
    path: Path, layout: Layout, options: FileOptions, as_text: list[int], quoted: bool
) -> pd.DataFrame:
    # As a number, the id 007 would be 7.
    ids = [n for n, name in enumerate(layout.names or ()) if ID_NAME.fullmatch(name)]
    try:
        with warnings.catch_warnings(), opened(path, encoding=options.encoding, newline="") as file:
            # pandas only warns when it drops the end of an overlong first row.
            warnings.simplefilter("error", pd.errors.ParserWarning)
            return pd.read_csv(
                file,
                sep=r"\s+" if layout.separator == " " else layout.separator,
                decimal=layout.decimal,
                skiprows=layout.first_data_line - 1,
                names=range(layout.width),
                dtype=dict.fromkeys([*as_text, *ids], object),
                quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
                index_col=False,
                skip_blank_lines=False,
                skipinitialspace=layout.separator != "\t",
                na_values={n: [""] if n in as_text else list(MISSING) for n in range(layout.width)},
                keep_default_na=False,
                low_memory=False,
            )
    except pd.errors.ParserWarning as error:
        line = layout.first_data_line
        raise WacbenchError(f"line {line} has more than {layout.width} fields") from error
    except pd.errors.ParserError as error:
        raise WacbenchError(str(error).rpartition("C error: ")[2].strip()) from error


def _lines_with_text(
    path: Path, frame: pd.DataFrame, layout: Layout, options: FileOptions, quoted: bool
) -> "pd.Series[bool]":
    """Tells "NA,NA", a row whose values are all missing, from ",", a spreadsheet's empty row."""
    empty = set(frame.index[frame.isna().all(axis=1)])
    written = set()
    if empty:
        with opened(path, encoding=options.encoding, newline="") as file:
            written = {row.line for row in rows_of(file, layout.separator, quoted)} & empty
    return frame.index.to_series().isin(written)
