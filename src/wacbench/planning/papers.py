"""A suite's published figures and claims, under the names that its plan gives to things."""

from collections.abc import Mapping
from pathlib import Path

from wacbench.cards.methods import MethodCard
from wacbench.cards.papers import with_figures_of, with_its_papers_figures
from wacbench.cards.published import LABEL_FREE_METRICS, Assertion, Figures
from wacbench.cards.suites import Suite
from wacbench.datasets.card import EMBEDDED
from wacbench.errors import WacbenchError, unknown_name
from wacbench.planning.plan import Plan
from wacbench.planning.user_data import short_names

# For each entry of a suite's `methods`, its cards by their rows' names.
Families = Mapping[str, Mapping[str, MethodCard]]


def add_published_figures(plan: Plan, families: Families) -> None:
    if plan.suite.is_paper:
        plan.paper = paper = _renamed(plan, families)
        plan.methods = {row: with_figures_of(paper, row, c) for row, c in plan.methods.items()}
        return
    for row, card in plan.methods.items():
        card = with_its_papers_figures(row, card)
        # A card's figure is for the true K.
        figures = {
            name: by_score
            for name, by_score in card.published.items()
            if name not in plan.clusters or plan.clusters[name] == [plan.data[name][0].n_classes]
        }
        plan.methods[row] = card.model_copy(update={"published": figures})


def _renamed(plan: Plan, families: Families) -> Suite:
    """A file goes by its short name, and a grid by its rows. Users' cards add their figures."""
    suite, files = plan.suite, short_names(plan.suite.own_files)

    def dataset(given: str) -> str:
        name = files.get(given, given)
        embedded = (other for other in plan.datasets if other.startswith(name + EMBEDDED))
        return next(embedded, name) if suite.features else name

    def row(given: str) -> str:
        by_short_name = {Path(entry).name: family for entry, family in families.items()}
        first, *others = families.get(given) or by_short_name.get(given) or [given]
        if others or first in _split_by_k(plan):
            example = next(name for name in plan.methods if name.startswith(first))
            raise WacbenchError(f"{given} has several rows, so name one, as in {example!r}")
        is_of_a_family = any(first.startswith(f"{Path(name).name} (") for name in families)
        if is_of_a_family and first not in plan.methods:
            raise WacbenchError(unknown_name("row", first, plan.methods))
        return first

    def renamed(claim: Assertion) -> Assertion:
        changes: dict[str, object] = {
            "method": row(claim.method),
            "beats": [*map(row, claim.beats)],
        }
        changes["datasets"] = list(map(dataset, claim.datasets))
        if isinstance(claim.gains_on_start, str):
            changes["gains_on_start"] = row(claim.gains_on_start)
        if isinstance(claim.by, dict):
            changes["by"] = {dataset(given): points for given, points in claim.by.items()}
        return claim.model_copy(update=changes)

    published: dict[str, Figures] = {}
    for given, figures in suite.published.items():
        published[row(given)] = {dataset(name): by_score for name, by_score in figures.items()}
    for name, card in plan.methods.items():
        for data in plan.datasets.keys() & card.published.keys() if card.folder else ():
            of_the_suite = published.setdefault(name, {}).get(data, {})
            published[name][data] = card.figures(data) | of_the_suite
    _refuse_fractions(published)
    changes = {"published": published, "claims": list(map(renamed, suite.claims))}
    return suite.model_copy(update=changes | {"datasets": list(map(dataset, suite.datasets))})


def _refuse_fractions(published: Mapping[str, Figures]) -> None:
    """Papers often give accuracy in percent, and NMI beside it as a fraction."""
    for method, figures in published.items():
        for dataset, by_score in figures.items():
            for score, figure in by_score.items():
                is_doubtful = 0 < abs(figure.value) <= 1 and not figure.is_percent
                if is_doubtful and score not in LABEL_FREE_METRICS:
                    raise WacbenchError(
                        f"published: {method}, {dataset}, {score}: figures are in percent. Write "
                        f"{100 * figure.value:g} if it is a fraction, or else {figure.value:g}%"
                    )


def _split_by_k(plan: Plan) -> set[str]:
    """The methods that have only rows for several values of K."""
    return {row.rpartition(" (K=")[0] for row in plan.titles_without_k} - plan.methods.keys()
