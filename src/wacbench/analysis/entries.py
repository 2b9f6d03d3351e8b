"""What must stand beside a method's rank: where its clusters come from, its seeds, its tuning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wacbench.analysis.cells import Cells
from wacbench.analysis.statistics import MIN_SEEDS
from wacbench.cards.methods import MethodCard
from wacbench.cards.suites import Suite, load_suite
from wacbench.cards.tuning import TUNING_SUITE, Tuned
from wacbench.datasets.card import EMBEDDED

Tuning = Literal["equal", "extra", "partial", "none", "unknown"]
TUNING_MARKS = {"extra": "extra tuning", "partial": "partly tuned", "none": "untuned"}


@dataclass(frozen=True)
class Entry:
    """One row of a ranking."""

    title: str
    # From a user's card, class or file.
    is_own: bool
    is_imported: bool
    # The fewest on any data set, and whether that is under what the others have or a test needs.
    seeds: int
    has_few_seeds: bool
    tuning: Tuning
    # The rows that a user's class has, in their order. Only the first gets a place.
    variants: int
    is_first: bool

    @property
    def marks(self) -> list[str]:
        marks = []
        if self.is_imported:
            marks.append("imported")
        if self.has_few_seeds:
            marks.append("1 seed" if self.seeds == 1 else f"{self.seeds} seeds")
        if self.tuning in TUNING_MARKS:
            marks.append(TUNING_MARKS[self.tuning])
        if self.variants > 1:
            marks.append(f"first of {self.variants} variants" if self.is_first else "variant")
        return marks

    @property
    def marked_title(self) -> str:
        return f"{self.title} ({', '.join(self.marks)})" if self.marks else self.title


def entries_of(cells: Cells, methods: Sequence[str], datasets: Sequence[str]) -> dict[str, Entry]:
    standard, families = load_suite(TUNING_SUITE, {}), dict[object, list[str]]()
    for method, card in cells.methods.items():
        families.setdefault(_family(method, card), []).append(method)
    seeds = {
        method: min(filter(None, (len(cells.runs(d, method)) for d in datasets)), default=0)
        for method in methods
    }
    entries = {}
    for method in methods:
        card = cells.methods[method]
        family = families[_family(method, card)]
        entries[method] = Entry(
            title=card.title,
            is_own=bool(card.folder),
            is_imported=bool(card.predictions),
            seeds=seeds[method],
            has_few_seeds=0 < seeds[method] < max(MIN_SEEDS, *seeds.values()),
            tuning=_tuning(card, cells, datasets, standard),
            variants=len(family),
            is_first=method == family[0],
        )
    return entries


def _family(method: str, card: MethodCard) -> object:
    """A user's rows of one class are variants of one method."""
    if card.folder and card.estimator and not card.predictions:
        return card.estimator, card.import_folder or card.folder
    return method


def _tuning(card: MethodCard, cells: Cells, datasets: Sequence[str], standard: Suite) -> Tuning:
    if card.predictions:
        return "unknown"
    found = (card.tuned_for(cells.budget, name, cells.datasets[name]) for name in datasets)
    used = [tuned for _, tuned in filter(None, found)]
    by_hand = any(part.tuning for part in card.parts() if isinstance(part, MethodCard))
    if by_hand or any(_exceeds(tuned, standard) for tuned in used):
        return "extra"
    return "equal" if len(used) == len(datasets) else "partial" if used else "none"


def _exceeds(tuned: Tuned, standard: Suite) -> bool:
    """Whether it tried more, or looked at other seeds or data sets, than every ranked method."""
    sources = {name.partition(EMBEDDED)[0] for name in tuned.datasets}
    return (
        tuned.configurations > (standard.tune or 0)
        or len(tuned.seeds) > standard.seeds
        or not sources <= set(standard.datasets)
    )
