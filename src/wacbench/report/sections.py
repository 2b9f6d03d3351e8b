"""What a study's part of claims.md is made from, and what it consists of."""

from dataclasses import dataclass, field

from matplotlib.figure import Figure

from wacbench.analysis.trials import Trials
from wacbench.analysis.verdicts import Claim
from wacbench.report.tables import Table


@dataclass(frozen=True)
class Evidence:
    """A study's trials at one budget."""

    trials: Trials
    budget: str

    @property
    def undertrained(self) -> bool:
        return self.budget == "quick"


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    figure: Figure


@dataclass(frozen=True)
class Section:
    title: str
    claims: list[Claim] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
