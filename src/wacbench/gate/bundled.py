"""wacbench's own gate: the suite in config/gate, against the expectations beside it."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import Field, PositiveInt

from wacbench.cards.methods import DatasetName, MethodName, method_card, method_names
from wacbench.cards.suites import Suite
from wacbench.datasets.card import dataset_card
from wacbench.engine.execution import Execution
from wacbench.errors import WacbenchError
from wacbench.gate.choosing import NOTHING_TO_CHECK, installed, obtainable, require_bundled
from wacbench.gate.expectations import Expectations, write_expectations
from wacbench.gate.findings import Finding, Verdict
from wacbench.gate.measuring import Runner, cells_of, compare_until_clear, measure
from wacbench.gate.probes import BUDGET, LossPart, metric_signals, probe
from wacbench.gate.signals import Signals, judge_signals
from wacbench.jobs import workers
from wacbench.locations import project_root
from wacbench.planning.plan import Plan, prepared_data
from wacbench.planning.planner import make_plan
from wacbench.yaml_files import Strict, Versioned, read_model

FORGOTTEN_REVISION = (
    "its first losses moved under an unchanged revision. If the maths was changed on purpose, "
    "raise the revision in the card, and use --update. If only settings, data or libraries "
    "changed, use --update --keep-revisions"
)


class AccuracyPart(Strict):
    methods: list[MethodName] = Field(default_factory=method_names)


class GateSuite(Versioned):
    # Identical predictions on `seeds` pass. The expectations hold `max_seeds`.
    seeds: PositiveInt
    max_seeds: PositiveInt
    accuracy: dict[DatasetName, AccuracyPart]
    losses: LossPart


def expectations_path() -> Path:
    return project_root() / "config/gate/expectations.yaml"


@dataclass
class BundledGate:
    """Empty lists of data sets and methods mean all."""

    datasets: list[str]
    methods: list[str]
    download: bool
    cap: int | None
    at_once: int
    threads: int
    run: Runner

    def __post_init__(self) -> None:
        require_bundled(self.datasets, self.methods)
        self._suite = read_model(project_root() / "config/gate/suite.yaml", GateSuite)
        self._stored = read_model(expectations_path(), Expectations)
        covered = dict.fromkeys([*self._suite.accuracy, *self._suite.losses.datasets])
        asked = [name for name in covered if name in (self.datasets or covered)]
        self.methods = installed(self.methods or method_names())
        self.datasets = obtainable(asked, self.download)
        if not (self.datasets and self.methods):
            raise WacbenchError(NOTHING_TO_CHECK)
        self._revisions = {method: method_card(method).revision for method in self.methods}

    def check(self) -> list[Finding]:
        expected = {cell: runs for cell, runs in self._stored.runs.items() if self._covers(cell)}
        with self._plan() as plan:
            findings = self._judge(self._probe())
            findings += compare_until_clear(plan, expected, self._suite.seeds, self.run, True)
        for method, revision in self._revisions.items():
            if (then := self._stored.revisions.get(method, "absent")) != revision:
                change = str(then), str(revision), "use --update"
                findings.append(Finding(f"{method}/revision", Verdict.MOVED, *change))
        return findings + self._forgotten_revisions(findings)

    def update(self, keep_revisions: bool) -> list[Finding]:
        """Nothing is written if it returns any findings."""
        with self._plan() as plan:
            findings = self._judge(signals := self._probe())
            if not keep_revisions and (forgotten := self._forgotten_revisions(findings)):
                return findings + forgotten
            runs = measure(plan, cells_of(plan), self.run)
        stored = self._stored
        write_expectations(
            expectations_path(),
            revisions=stored.revisions | self._revisions,
            signals={n: s for n, s in stored.signals.items() if not self._covers(n)} | signals,
            runs={cell: r for cell, r in stored.runs.items() if not self._covers(cell)} | runs,
        )
        return []

    def _covers(self, name: str) -> bool:
        dataset, method, *_ = name.split("/")
        return dataset == "metrics" or (dataset in self.datasets and method in self.methods)

    @contextmanager
    def _plan(self) -> Iterator[Plan]:
        parts, seeds = self._suite.accuracy, self.cap or self._suite.max_seeds
        suite = Suite(
            datasets=self.datasets, methods=self.methods, seeds=seeds, budget=BUDGET, device="cpu"
        )
        for name in self.datasets:
            prepared_data(name, dataset_card(name)).ensured(dataset_card(name))
        with TemporaryDirectory(prefix="wacbench-gate-") as scratch:
            plan = make_plan(suite, Path(scratch))
            cells = {(name, method) for name, part in parts.items() for method in part.methods}
            plan.runs = [job for job in plan.runs if (job.dataset, job.method) in cells]
            # The probes start the server that the runs will be forked from too.
            execution = Execution(plan)
            execution.preload(execution.missing, probe.__module__)
            yield plan

    def _probe(self) -> Signals:
        part, signals = self._suite.losses, metric_signals()
        calls = [partial(probe, part, d, self.methods) for d in part.datasets if d in self.datasets]
        with ThreadPoolExecutor(self.at_once) as pool:
            for found in pool.map(partial(workers.call, threads=self.threads), calls):
                signals |= found
        return signals

    def _judge(self, measured: Signals) -> list[Finding]:
        signals = self._stored.signals
        return judge_signals({n: s for n, s in signals.items() if self._covers(n)}, measured)

    def _forgotten_revisions(self, findings: Sequence[Finding]) -> list[Finding]:
        moved = [f.name for f in findings if f.fails and f.name in self._stored.signals]
        methods = sorted({name.split("/")[1] for name in moved if "/loss " in name})
        return [
            Finding(f"{method}/revision", Verdict.MOVED, remark=FORGOTTEN_REVISION)
            for method in methods
            if self._stored.revisions.get(method) == self._revisions[method]
        ]
