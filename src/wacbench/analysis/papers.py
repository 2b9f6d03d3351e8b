"""A verdict on each figure and each claim of a paper, from the runs of one budget."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from wacbench.analysis.cells import Cells
from wacbench.analysis.statistics import Estimate, difference
from wacbench.analysis.verdicts import WORST_FIRST, Claim, Outcome, judge_gain, judge_score
from wacbench.cards.methods import method_card, method_names
from wacbench.cards.published import Assertion, Figure, points_of, scale_of
from wacbench.cards.suites import Suite
from wacbench.datasets.card import dataset_card, is_bundled_dataset

# Accuracy goes without saying.
SCORE_NAMES = {
    "nmi": "NMI (joint)",
    "nmi_arithmetic": "NMI",
    "nce": "NCE",
    "ari": "ARI",
    "ami": "AMI",
    "purity": "purity",
    "silhouette": "silhouette",
    "davies_bouldin": "Davies-Bouldin index",
    "agreement": "agreement",
}


def judge_paper(paper: Suite, cells: Cells) -> list[Claim]:
    return [*_figures(paper, cells), *_assertions(paper, cells)]


def _figures(paper: Suite, cells: Cells) -> Iterator[Claim]:
    for method, figures in paper.published.items():
        for dataset, by_score in figures.items():
            outcomes = [Outcome.of(run) for run in cells.runs(dataset, method)]
            for score, figure in by_score.items():
                subject = _method_title(cells, method)
                text = _sentence(paper.published_where, subject, cells, dataset, score)
                if score == "nmi":
                    figure = _beside_the_usual_nmi(figure, cells, dataset, method)
                claim = judge_score(text, figure, outcomes, cells.budget, score)
                yield replace(claim, method=method, dataset=dataset, score=score)


def _beside_the_usual_nmi(figure: Figure, cells: Cells, dataset: str, method: str) -> Figure:
    if not (values := cells.sample(dataset, method, "nmi_arithmetic").values):
        return figure
    usual = f"most papers' NMI is nmi_arithmetic, which is {100 * fmean(values):.2f} here"
    return figure.model_copy(update={"note": "; ".join(filter(None, [figure.note, usual]))})


def _assertions(paper: Suite, cells: Cells) -> Iterator[Claim]:
    for asserted in paper.claims:
        figures, score = paper.published.get(asserted.method, {}), asserted.score
        with_a_figure = [dataset for dataset in figures if score in figures[dataset]]
        with_a_size = list(asserted.by) if isinstance(asserted.by, dict) else []
        for dataset in asserted.datasets or with_a_size or with_a_figure or paper.datasets:
            claim = (_lead if asserted.beats else _gain)(paper, asserted, cells, dataset)
            text = _sentence(asserted.where, claim.claim, cells, dataset, score)
            yield replace(claim, claim=text, method=asserted.method, dataset=dataset, score=score)


def _gain(paper: Suite, asserted: Assertion, cells: Cells, dataset: str) -> Claim:
    start = "".join(f"{_method_title(cells, name)} " for name in asserted.others)
    subject = f"{_method_title(cells, asserted.method)} improves on its {start}start"
    size = _published_gain(paper, asserted, dataset, next(iter(asserted.others), ""))
    runs = cells.runs(dataset, asserted.method)
    scores = [run.scores for run in runs if "acc_start" in run.scores]
    gain = Estimate.of([100 * (score["acc"] - score["acc_start"]) for score in scores])
    if runs and not gain:
        return judge_gain(subject, size, None, "no run has a start's clusters, in start_labels_")
    return judge_gain(subject, size, _unless_some_failed(gain, cells, dataset, asserted.method))


def _lead(paper: Suite, asserted: Assertion, cells: Cells, dataset: str) -> Claim:
    """It must beat each rival, so the least favourable of their verdicts stands."""
    method, score = asserted.method, asserted.score
    rivals = {name: _method_title(cells, name) for name in asserted.beats}
    subject = f"{_method_title(cells, method)} beats {' and '.join(rivals.values())}"
    ours, claims = cells.sample(dataset, method, score), []
    for rival, title in rivals.items():
        theirs, lead = cells.sample(dataset, rival, score), None
        if ours.by_seed and theirs.by_seed:
            lead = difference(ours, theirs).times(points_of(score))
        size = _published_gain(paper, asserted, dataset, rival)
        remark = f"against {title}" if len(rivals) > 1 else ""
        claims.append(
            judge_gain(subject, size, _unless_some_failed(lead, cells, dataset, method), remark)
        )
    return min(claims, key=lambda claim: WORST_FIRST.index(claim.verdict))


def _unless_some_failed(
    estimate: Estimate | None, cells: Cells, dataset: str, method: str
) -> Estimate | None:
    """The runs that are left cannot speak for a method that has failed on others."""
    failed = sum(run.status == "failed" for run in cells.runs(dataset, method))
    return estimate and replace(estimate, failed=failed)


def _published_gain(paper: Suite, asserted: Assertion, dataset: str, over: str) -> float | None:
    if asserted.by is not None:
        return asserted.by.get(dataset) if isinstance(asserted.by, dict) else asserted.by
    own, other = (
        paper.published.get(name, {}).get(dataset, {}).get(asserted.score)
        for name in (asserted.method, over)
    )
    points = points_of(asserted.score) / scale_of(asserted.score)
    return points * (own.value - other.value) if own and other else None


def _sentence(where: str, subject: str, cells: Cells, dataset: str, score: str) -> str:
    if dataset in cells.datasets:
        title = cells.datasets[dataset].title
    else:
        title = dataset_card(dataset).title if is_bundled_dataset(dataset) else dataset
    text = ", ".join(filter(None, [f"{subject} on {title}", SCORE_NAMES.get(score)]))
    return f"{where}: {text}" if where else text


def _method_title(cells: Cells, method: str) -> str:
    """Flags may have left it out of the run."""
    if method in cells.methods:
        return cells.methods[method].title
    return method_card(method).title if method in method_names() else method
