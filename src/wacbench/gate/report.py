"""What a check found, for a terminal, a pull request or a CI server."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple
from xml.etree import ElementTree

from wacbench.gate.findings import Finding, Verdict
from wacbench.report.markup import markdown_grid, plain
from wacbench.report.tables import Table

HEADER = ["what", "verdict", "expected", "measured", "remark"]
# XML 1.0 has no way to write these.
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_text(findings: Sequence[Finding], in_full: bool) -> str:
    rows = _rows(findings, in_full)
    return (f"{plain(rows, HEADER)}\n\n" if rows else "") + _summary(findings)


def as_markdown(findings: Sequence[Finding], in_full: bool) -> str:
    rows = _rows(findings, in_full)
    table = f"\n{markdown_grid(Table('', HEADER, rows))}\n" if rows else ""
    return f"## wacbench check\n\n{_summary(findings)}\n{table}"


def as_junit(findings: Sequence[Finding]) -> str:
    counts = {"tests": str(len(findings)), "failures": str(sum(f.fails for f in findings))}
    suite = ElementTree.Element("testsuite", counts, name="wacbench check")
    for found in findings:
        cell, _, what = _in_xml(found.name).rpartition("/")
        case = ElementTree.SubElement(suite, "testcase", classname=cell, name=what)
        change = f"{found.expected} -> {found.measured}" if found.expected else ""
        message = _in_xml("; ".join(filter(None, [found.verdict, change, found.remark])))
        if found.fails:
            ElementTree.SubElement(case, "failure", message=message)
        elif found.verdict == Verdict.UNCLEAR:
            ElementTree.SubElement(case, "skipped", message=message)
    return ElementTree.tostring(suite, "unicode") + "\n"


def _in_xml(text: str) -> str:
    return NOT_IN_XML.sub(lambda found: f"[U+{ord(found[0]):04X}]", text)


def _rows(findings: Sequence[Finding], in_full: bool) -> list[list[str]]:
    plain_passes = () if in_full else (Verdict.IDENTICAL, Verdict.HOLDS)
    return [list(map(str, astuple(f))) for f in findings if f.verdict not in plain_passes]


def _summary(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.verdict for finding in findings)
    tally = ", ".join(f"{verdict}: {counts[verdict]}" for verdict in Verdict if counts[verdict])
    if any(finding.fails for finding in findings):
        return f"The check failed ({tally})."
    sentences = [f"The check passed ({tally})."]
    if counts[Verdict.UNCLEAR]:
        sentences.append("Where it cannot tell, the table says what it could have missed.")
    if counts[Verdict.BETTER]:
        sentences.append("Some scores are better than the baseline: keep them with --update.")
    return " ".join(sentences)
