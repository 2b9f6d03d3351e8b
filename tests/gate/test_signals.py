import math

import pytest
from scipy.stats import t

from support.records import record, records
from wacbench.gate.expectations import forgotten_revisions
from wacbench.gate.signals import Movement, Signal, accuracy_signals, movements, regressions


def test_the_tolerance_follows_the_spread_and_pairing_removes_it():
    runs = [record(acc, acc_start=acc - 0.05) for acc in (0.6, 0.7, 0.8)]
    assert accuracy_signals(runs) == {
        "hhar/dec/failed runs": Signal(values=[0], tolerance=0),
        "hhar/dec/accuracy": Signal(
            values=[70], tolerance=round(t.isf(0.0005, 2) * 10 * (2 / 3) ** 0.5, 2)
        ),
        "hhar/dec/gain": Signal(values=[5], tolerance=1.5),
    }


def test_further_seeds_widen_the_tolerance_and_leave_the_mean():
    signal = accuracy_signals(records([0.7, 0.7, 0.6, 0.8]), 2)["hhar/dec/accuracy"]
    assert signal.values == [70]
    assert signal.tolerance == pytest.approx(t.isf(0.0005, 3) * (200 / 3) ** 0.5, abs=0.01)


def test_a_failed_run_moves_a_signal_even_if_the_mean_holds():
    before, after = (accuracy_signals(records([0.7, 0.7, last])) for last in (0.7, None))
    assert [movement.name for movement in movements(before, after)] == ["hhar/dec/failed runs"]


@pytest.mark.parametrize(
    ("values", "moved"),
    [
        ([1.05, 1.95], []),
        ([1.0, 2.5], [Movement("s, step 2", "2", "2.5", "+0.5", "0.1")]),
        ([math.nan, 2], [Movement("s, step 1", "1", "nan", "+nan", "0.1")]),
        ([1.0], [Movement("s", "2 values", "1", "", "")]),
        (None, [Movement("s", "2 values", "absent", "", "")]),
    ],
)
def test_movements(values, moved):
    measured = {"s": Signal(values=values, tolerance=99)} if values else {}
    assert movements({"s": Signal(values=[1, 2], tolerance=0.1)}, measured) == moved


def test_a_moved_loss_needs_a_new_revision():
    old, new = ({"hhar/dec/loss cluster": Signal(values=[v], tolerance=0.1)} for v in (1, 2))
    assert forgotten_revisions(old, new, {"dec": 1}, {"dec": 1}) == ["dec"]
    assert forgotten_revisions(old, new, {"dec": 1}, {"dec": 2}) == []
    assert forgotten_revisions(old, old, {"dec": 1}, {"dec": 1}) == []


def test_only_a_change_for_the_worse_is_a_regression():
    def found(before, after):
        signals = (accuracy_signals(records(accuracies)) for accuracies in (before, after))
        return [movement.name.rpartition("/")[2] for movement in regressions(*signals)]

    assert found([0.7] * 3, [0.69] * 3) == found([0.7, 0.7, None], [0.9] * 3) == []
    assert found([0.7] * 3, [0.68] * 3) == ["accuracy"]
    assert found([0.7] * 3, [None] * 3) == ["accuracy", "failed runs"]
