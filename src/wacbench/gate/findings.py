"""What a check says of one figure or one cell."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    IDENTICAL = "identical"
    HOLDS = "holds"
    UNCLEAR = "cannot tell"
    BETTER = "better"
    WORSE = "worse"
    # Of a figure that may move neither way.
    MOVED = "moved"
    # Of a cell of the reference.
    WITHIN_SPREAD = "within the spread"
    DIFFERENT = "different"
    NOT_RUN = "not run"


FAILING = (Verdict.WORSE, Verdict.MOVED, Verdict.DIFFERENT, Verdict.NOT_RUN)


@dataclass(frozen=True)
class Finding:
    # As in "data set/method/accuracy".
    name: str
    verdict: Verdict
    expected: str = ""
    measured: str = ""
    remark: str = ""

    @property
    def fails(self) -> bool:
        return self.verdict in FAILING
