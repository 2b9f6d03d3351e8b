import math
from xml.etree import ElementTree

import pytest

from wacbench.gate.findings import Finding, Verdict
from wacbench.gate.report import as_junit
from wacbench.gate.signals import Signal, judge_signals


@pytest.mark.parametrize(
    ("values", "found"),
    [
        ([1.05, 1.99], ("holds", "1", "1.05", "at step 1; its tolerance is 0.1")),
        ([1.0, 2.5], ("moved", "2", "2.5", "at step 2; its tolerance is 0.1")),
        ([math.nan, 2], ("moved", "1", "nan", "at step 1; its tolerance is 0.1")),
        ([1.0], ("moved", "2 values", "1")),
        (None, ("moved", "2 values", "absent")),
    ],
)
def test_a_signal_moves_by_its_worst_step(values, found):
    measured = {"s": Signal(values=values, tolerance=99)} if values else {}
    expected = {"s": Signal(values=[1, 2], tolerance=0.1)}
    assert judge_signals(expected, measured) == [Finding("s", *found)]


def test_the_junit_file_is_xml_whatever_the_names():
    finding = Finding("a\x1b<b>\ud800/m\x00/ari", Verdict.WORSE, "9", "1", "\x07 & so")
    (case,) = ElementTree.fromstring(as_junit([finding]).encode())
    assert case.attrib == {"classname": "a[U+001B]<b>[U+D800]/m[U+0000]", "name": "ari"}
    assert case.find("failure").get("message") == "worse; 9 -> 1; [U+0007] & so"
