"""What a suite that tunes ends in: a card for each method, tuning.md and tuning.csv."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wacbench.analysis.cells import Cells
from wacbench.analysis.tuning import Search, searches
from wacbench.cards.methods import MethodCard, method_names, point_label
from wacbench.planning.plan import Plan
from wacbench.report.markup import markdown, terminal
from wacbench.report.paths import TUNING, tuned_card_path
from wacbench.report.spreadsheets import as_csv, rounded
from wacbench.report.tables import Table
from wacbench.storage import write_text
from wacbench.yaml_files import as_yaml

RULES = (
    "For each kind of data, the configuration with the highest mean ARI is chosen. A failed run "
    "scores as low as can be. The chosen ARI is the best of several on the same data, so expect "
    "less on other data."
)
SENSITIVITY = (
    "A value's figure is the mean ARI of the configurations that had it, and the spread is from "
    "the lowest to the highest. The other settings vary too, so a small spread means little."
)
WRITTEN_ANEW = {"title", "tuned", "untuned", "folder", "import_folder"}


def write_tuning(plan: Plan, cells: Cells) -> list[str]:
    """Returns what a terminal shows."""
    found, lines = {}, []
    for entry, card in plan.to_tune.items():
        rows = [row for row in plan.methods if plan.entries[row] == entry]
        found[entry], path = list(searches(cells, rows)), tuned_card_path(plan, entry)
        planned = [name for name in cells.datasets if cells.planned.get((name, rows[0]))]
        if planned and sum(len(search.datasets) for search in found[entry]) == len(planned):
            write_text(path, _tuned_card(entry, card, found[entry], path.parent))
            lines.append(f"The tuned card of {card.title} is {path}")
        else:
            path.unlink(missing_ok=True)
            lines.append(
                f"{card.title} has no tuned card, since too many runs are missing or failed"
            )
    chosen = _chosen_table(plan.to_tune, found)
    tables = [_sensitivity_table(plan.to_tune[entry], found[entry]) for entry in found]
    page, sheet = (plan.store.folder / name for name in TUNING)
    write_text(page, f"# Tuning\n\n{RULES}\n\n{SENSITIVITY}\n\n{markdown([chosen, *tables])}")
    header = ["method", "kind", "datasets", "settings", "ari", "failed", "chosen"]
    write_text(sheet, as_csv(header, _csv_rows(found)))
    return [terminal(chosen), "\n".join(lines)]


def _tuned_card(entry: str, card: MethodCard, found: Sequence[Search], folder: Path) -> str:
    """A card that runs from where it is written. Kinds that were not searched stay as they were."""
    tuned = card.tuned | {search.kind: search.as_tuned() for search in found}
    keys = {"title": f"{card.title.removesuffix(' (tuned)')} (tuned)"}
    if entry in method_names():
        keys["base"] = entry
    else:
        keys |= card.model_dump(exclude_defaults=True, exclude=WRITTEN_ANEW, by_alias=True)
        for key in ("folder", "import_folder"):
            if place := getattr(card, key):
                keys[key] = os.path.relpath(place, folder)
    chosen = {kind: one.model_dump() for kind, one in tuned.items()}
    return "# Written by wacbench tune.\n" + as_yaml({"format": 1} | keys | {"tuned": chosen})


def _chosen_table(cards: Mapping[str, MethodCard], found: Mapping[str, Sequence[Search]]) -> Table:
    rows = [
        [
            *(cards[entry].title, f"{search.kind} ({len(search.datasets)})"),
            str(len(search.configurations)),
            *(f"{100 * one.ari:.1f}" for one in (search.configurations[0], search.best)),
            point_label(search.best.point),
        ]
        for entry in found
        for search in found[entry]
    ]
    header = ["Method", "Data sets", "Tried", "Default", "Chosen", "Settings"]
    return Table("Mean ARI, %, of the default and of the chosen configuration", header, rows)


def _sensitivity_table(card: MethodCard, found: Sequence[Search]) -> Table:
    header = ["Setting", "Kind", "Spread", "Mean ARI, %, by value"]
    table = Table(f"{card.title}: sensitivity to each setting", header, [])
    for setting in card.search:
        for search in found:
            if by_value := search.ari_by_value(setting):
                points = [100 * ari for _, ari in by_value]
                each = "; ".join(f"{value}: {100 * ari:.1f}" for value, ari in by_value)
                table.rows.append([setting, search.kind, f"{max(points) - min(points):.1f}", each])
    return table


def _csv_rows(found: Mapping[str, Sequence[Search]]) -> Iterator[list[object]]:
    for entry, its_searches in found.items():
        for search in its_searches:
            for one in search.configurations:
                scores = rounded(one.ari), one.failed, one is search.best
                yield [entry, search.kind, len(search.datasets), point_label(one.point), *scores]
