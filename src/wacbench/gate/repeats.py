"""Whether a cell of the reference came out the same when it was run again."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from scipy import stats

from wacbench.analysis.origin import code_at_its_commit
from wacbench.cards.methods import method_card
from wacbench.datasets.card import EMBEDDED
from wacbench.gate.findings import Finding, Verdict
from wacbench.gate.paired import FLOOR, POWER, partition_digest
from wacbench.results.provenance import LIBRARIES
from wacbench.results.record import Record, Result

# Of each test, on two sides, shared among the cells. The reference has few seeds, so it is higher
# than the gate's.
FALSE_ALARM_RATE = 0.01
# These run every job, and are no part of one method.
PLUMBING = ("wacbench/jobs/", "wacbench/results/")
SHOWN_FILES = 3


def judge_repeat(
    name: str, cell: Sequence[Result], repeats: Sequence[tuple[Result, Result | None]], n_cells: int
) -> Finding:
    """`repeats` has some or all of the cell's runs, each with its repeat if that has finished."""
    pairs = [(old, new) for old, new in repeats if new]
    if len(pairs) < len(repeats):
        remark = f"{len(repeats) - len(pairs)} of {len(repeats)} runs did not finish"
        return Finding(name, Verdict.NOT_RUN, remark=remark)
    verdict, detail = _verdict(cell, pairs, n_cells)
    records = [(old.record, new.record) for old, new in pairs]
    remarks = [f"{len(pairs)} of {len(cell)} seeds", _code(records), _processors(records), detail]
    before, after = (_accuracy(runs) for runs in zip(*pairs, strict=True))
    return Finding(name, verdict, before, after, "; ".join(filter(None, remarks)))


def _verdict(
    cell: Sequence[Result], pairs: Sequence[tuple[Result, Result]], n_cells: int
) -> tuple[Verdict, str]:
    if any(old.record.data_digest != new.record.data_digest for old, new in pairs):
        return Verdict.DIFFERENT, "it was made from other data"
    changed = [(old, new) for old, new in pairs if not _are_identical(old, new)]
    if not changed:
        return Verdict.IDENTICAL, ""
    for old, new in changed:
        if _must_repeat_exactly(old.record, new.record):
            return Verdict.DIFFERENT, f"seed {old.job.seed} should have repeated exactly"
        if new.record.status != "ok" and new.record.status not in {r.record.status for r in cell}:
            return Verdict.DIFFERENT, f"seed {old.job.seed} {new.record.status}: {new.record.cause}"
    then, now = [_figures(run) for run in cell], [_figures(new) for _, new in pairs]
    detail = ""
    for figure in dict.fromkeys(name for figures in then for name in figures):
        samples = [[run[figure] for run in runs if figure in run] for runs in (then, now)]
        if not samples[1]:
            return Verdict.DIFFERENT, f"it has no {figure} now"
        if len(samples[0]) + len(samples[1]) == 2:
            return Verdict.UNCLEAR, "one seed has no spread to compare with"
        floor = FLOOR if cell[0].scores else FLOOR / 100 * max(map(abs, samples[0]))
        allowed, surely_caught = _allowed_gap(samples[0], samples[1], floor, n_cells)
        if abs(gap := fmean(samples[1]) - fmean(samples[0])) > allowed:
            return (
                Verdict.DIFFERENT,
                f"{figure} moved by {gap:+.3g}, and chance allows {allowed:.3g}",
            )
        if figure == "acc":
            detail = f"it could have missed a gap of up to {surely_caught:.1f} points"
    return Verdict.WITHIN_SPREAD, detail


def _allowed_gap(
    then: Sequence[float], now: Sequence[float], floor: float, n_cells: int
) -> tuple[float, float]:
    """Between the means, by the pooled t-test, and the gap that it would catch nine times in ten.

    It is not paired, since other arithmetic makes each seed a fresh draw.
    """
    freedom = len(then) + len(now) - 2
    squares = sum((value - fmean(sample)) ** 2 for sample in (then, now) for value in sample)
    error = math.sqrt(squares / freedom * (1 / len(then) + 1 / len(now)))
    allowed = max(floor, stats.t.isf(FALSE_ALARM_RATE / 2 / n_cells, freedom) * error)
    return allowed, allowed + stats.t.ppf(POWER, freedom) * error


def _figures(result: Result) -> dict[str, float]:
    """Its scores in points or, for a trial that has none, the numbers that it measured."""
    if scores := result.scores:
        compared = {name: scores[name] for name in ("acc", "ari") if name in scores} or scores
        return {name: 100 * value for name, value in _numbers(compared)}
    return dict(_numbers(result.facts))


def _numbers(facts: Any, name: str = "") -> Iterator[tuple[str, float]]:
    if isinstance(facts, dict | list):
        for key, value in facts.items() if isinstance(facts, dict) else enumerate(facts):
            if key != "seconds":
                yield from _numbers(value, f"{name} {key}".strip())
    elif isinstance(facts, int | float):
        # Errors that should be zero are rounding alone.
        yield name, round(facts, 6)


def _are_identical(old: Result, new: Result) -> bool:
    # A record whose scores are not those of its predictions does not repeat.
    then, now = _figures(old), _figures(new)
    if then.keys() != now.keys() or not all(math.isclose(then[n], now[n]) for n in then):
        return False
    if old.job.method and old.arrays:
        return partition_digest(old.arrays) == partition_digest(new.arrays)
    return old.record.predictions_digest == new.record.predictions_digest


def _must_repeat_exactly(old: Record, new: Record) -> bool:
    """With the same code and arithmetic. Pretrained features may come from any processor."""
    same_code = bool(old.code) and old.code == new.code
    on_a_cpu = new.provenance.device == "cpu" and EMBEDDED not in old.job.dataset
    # Their versions are not in the record.
    uses_other_libraries = bool(old.job.method and method_card(old.job.method).extras)
    if not (same_code and on_a_cpu) or uses_other_libraries or old.job.partitions:
        return False
    return _arithmetic(old) == _arithmetic(new)


def _arithmetic(record: Record) -> list[Any]:
    return [
        [made["processor"], made["device"], made["threads"], *map(made["versions"].get, LIBRARIES)]
        for made in _provenances(record)
    ]


def _provenances(record: Record) -> list[dict[str, Any]]:
    return list(
        filter(None, [record.provenance.model_dump(), record.pretraining.get("provenance")])
    )


def _processors(records: Sequence[tuple[Record, Record]]) -> str:
    def kinds(record: Record) -> set[tuple[str, str]]:
        return {(made["processor"], made["device"]) for made in _provenances(record)}

    others = sum(kinds(old) != kinds(new) for old, new in records)
    if 0 < others < len(records):
        return f"another kind of processor for {others} of them"
    return "another kind of processor" if others else "the same kind of processor"


def _code(records: Sequence[tuple[Record, Record]]) -> str:
    changed = set()
    for old, new in records:
        then = old.code or code_at_its_commit(old, new.code)
        if then is None:
            return "only a checkout can tell whether its code has changed"
        changed |= {name for name, _ in then.items() ^ new.code.items()}
    names = sorted(n.removeprefix("wacbench/") for n in changed if not n.startswith(PLUMBING))
    if not names:
        return "its code is unchanged"
    more = f" and {len(names) - SHOWN_FILES} more" if len(names) > SHOWN_FILES else ""
    return f"its code has changed ({', '.join(names[:SHOWN_FILES])}{more})"


def _accuracy(results: Sequence[Result]) -> str:
    scores = [100 * result.scores["acc"] for result in results if "acc" in result.scores]
    return f"{fmean(scores):.2f}" if scores else ""
