"""What a reader must know to read a table rightly."""

from collections.abc import Mapping, Sequence

from wacbench.analysis.cells import Cells
from wacbench.analysis.statistics import MARGIN
from wacbench.cards.methods import MethodCard
from wacbench.datasets.card import DatasetCard

MARKS = {"reference": "†", "elsewhere": "‡"}
MARK_NOTES = {
    "reference": "† Includes runs from the committed reference, which were not trained here.",
    "elsewhere": "‡ Made elsewhere: wacbench only scored these, and cannot vouch for them.",
}
LEGEND = (
    "Each measured cell is the mean ± the sample standard deviation over n seeds, for the final "
    "model on all rows. Collapsed runs, which use fewer than K clusters or put nearly all rows in "
    "one, are part of n. Failed runs have no score and are not."
)
CLOSE = "≈"
BOLD = (
    f"Bold is the best mean in its column. {CLOSE} marks a mean that is shown to be within "
    f"{MARGIN:g} points of it: the whole 95% interval of their difference is. A cell without the "
    "mark is further behind, or has too few or too scattered seeds to tell."
)
NOISE = "A noise row counts as wrong in ACC. In other scores, the noise rows are one more cluster."
JOINT_NMI = (
    "This NMI is over the joint entropy. scikit-learn and most papers divide by the mean of the "
    "two entropies, which gives higher figures: that is the metric nmi_arithmetic."
)
GRID = (
    "Every point of a grid is shown. Picking one by its score would be a choice made with labels."
)
SEVERAL_K = "Picking K by these scores would be a choice made with labels."
AUTOMATIC_K = (
    "By DiWaC+'s rule, without labels, on seed 0. Every method was given the first. The rule picks "
    "a K even where the data has no groups. Where the best scores are close, compare those K, as "
    "in --clusters 4,5,6."
)
CHOOSING_K = (
    "Bold is a method's best K, of those where no run collapsed or failed. Prefer a K at which the "
    "seeds agree and the other two scores are good, for several methods. All three often favour a "
    "small K. Agreement needs two seeds, and says nothing of a method that draws no random numbers."
)
LABEL_FREE = (
    "These are Euclidean scores in the scaled features, on up to 3,000 rows and without noise "
    "rows. They favour round clusters, and so k-means."
)


def for_labelled(
    cells: Cells, datasets: Mapping[str, DatasetCard], scores: Sequence[str]
) -> list[str]:
    cards = cells.methods.values()
    notes = [LEGEND, BOLD, *_origins(cells, datasets)]
    if any("noise" in record.scores for record in cells.records):
        notes.append(NOISE)
    if any(card.grid_point for card in cards):
        notes.append(GRID)
    if len({(r.job.dataset, r.job.n_clusters) for r in cells.records}) > len(cells.datasets):
        notes.append(SEVERAL_K)
    notes += _quoted(cells, datasets, scores)

    def is_tuned(card: MethodCard) -> bool:
        return any(card.tuned_for(cells.budget, name, data) for name, data in datasets.items())

    if tuned := [card.title for card in cards if card.tuning or is_tuned(card)]:
        notes.append(
            f"Some settings of {', '.join(tuned)} were chosen while looking at scores. "
            "Their cards say which."
        )
    return notes


def for_label_free(
    cells: Cells, datasets: Mapping[str, DatasetCard], scores: Sequence[str]
) -> list[str]:
    return [LEGEND, LABEL_FREE, *_origins(cells, datasets), *_quoted(cells, datasets, scores)]


def _quoted(cells: Cells, datasets: Mapping[str, DatasetCard], scores: Sequence[str]) -> list[str]:
    """Where the published figures are from, and what is special about each method's."""
    titles_by_source: dict[str, list[str]] = {}
    notes = []
    for card in cells.methods.values():
        figures = [f for d in datasets for score in scores if (f := card.figure(d, score))]
        if not figures:
            continue
        titles_by_source.setdefault(card.published_source, []).append(card.title)
        remarks = [f"published as a best of {f.best_of}" for f in figures if f.best_of > 1]
        remarks += [*(figure.note for figure in figures), card.published_note]
        if distinct := dict.fromkeys(remark.removesuffix(".") for remark in remarks if remark):
            notes.append(f"{card.title}: {'; '.join(distinct)}.")
    sources = [
        f"The published figures of {', '.join(titles)} are from {source}"
        for source, titles in titles_by_source.items()
        if source
    ]
    return sources + notes


def _origins(cells: Cells, datasets: Mapping[str, DatasetCard]) -> list[str]:
    sources = {record.source for record in cells.records if record.job.dataset in datasets}
    own = [card for card in datasets.values() if card.reader == "own"]
    notes = [note for source, note in MARK_NOTES.items() if source in sources]
    return notes + [f"{card.title}: {'; '.join(card.notes)}." for card in own]
