"""What is said of a cell of the reference that was run again."""

import numpy as np
import pytest

from support.records import record
from wacbench.gate.repeats import judge_repeat
from wacbench.results.record import Result

CODE = {"wacbench/methods/dec.py": "a", "wacbench/jobs/steps.py": "b"}


def cell(accuracies, version=0, processor="one", code=CODE):
    results = []
    for seed, accuracy in enumerate(accuracies):
        made = record(accuracy, seed=seed)
        where = made.provenance.model_copy(update={"processor": processor})
        arrays = {"clusters": np.arange(9) > version} if accuracy else {}
        results.append(Result(made, arrays).updated(provenance=where, code=code))
    return results


THEN = [0.70, 0.72, 0.74, 0.76, 0.78]


@pytest.mark.parametrize(
    ("now", "verdict", "remark"),
    [
        (cell(THEN), "identical", "5 of 5 seeds; its code is unchanged; the same kind"),
        (cell(THEN, processor="other"), "identical", "another kind of processor"),
        (cell(THEN, 1), "different", "seed 0 should have repeated exactly"),
        (cell([0.71, *THEN[1:]]), "different", "seed 0 should have repeated exactly"),
        (cell(THEN[::-1], 1, "other"), "within the spread", "could have missed a gap of up to 9.5"),
        (cell([0.5], 1, "other"), "different", "1 of 5 seeds; its code is unchanged; another"),
        (cell([None], 1, "other"), "different", "seed 0 failed"),
        (cell(THEN, 1, code=CODE | {"wacbench/nn/em.py": "c"}), "within the spread", "(nn/em.py)"),
        ([None], "not run", "1 of 1 runs did not finish"),
    ],
)
def test_verdicts(now, verdict, remark):
    # The pooled error of two such means is 2, and t's two points sum to 3.355 + 1.397.
    found = judge_repeat("c", cell(THEN), list(zip(cell(THEN), now, strict=False)), n_cells=1)
    assert found.verdict == verdict
    assert remark in found.remark


def test_one_seed_on_another_processor_is_not_called_different():
    (then,), (now,) = cell([0.7]), cell([0.6], 1, "other")
    assert judge_repeat("c", [then], [(then, now)], n_cells=1).verdict == "cannot tell"
