"""Measures the regression gate: does it catch planted faults, and stay quiet without one?

    python scripts/measure_gate.py faults
    python scripts/measure_gate.py false-alarms
    python scripts/measure_gate.py baseline

Each fault is planted in a scratch copy of the project. The gate then runs on the part of its suite
that the fault is in, since what a part catches, the whole does too.
"""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Fault:
    name: str
    file: str
    old: str
    new: str
    method: str
    dataset: str = "digits"


FAULTS = [
    Fault(
        "DiWaC's sign flipped",
        "methods/diwac.py",
        "lambda x: -objective(",
        "lambda x: objective(",
        "diwac",
    ),
    Fault(
        "DiWaC's critics unnormalised",
        "nn/critic.py",
        "spectral_norm(Linear(inputs, outputs))",
        "Linear(inputs, outputs)",
        "diwac",
    ),
    Fault(
        "DiWaC's encoder frozen",
        "methods/diwac.py",
        "(model.encoder.parameters(), self.rate),",
        "",
        "diwac",
    ),
    Fault(
        "DEC's target unsharpened",
        "methods/dec.py",
        "soft.square() / soft.sum(dim=0)",
        "soft",
        "dec",
    ),
    Fault(
        "DEC's stopping test inverted",
        "nn/stopping.py",
        "changed < self.tolerance",
        "changed >= self.tolerance",
        "dec",
    ),
    Fault(
        "VaDE's factor 1/2 dropped",
        "methods/vade.py",
        ".exp()).sum(dim=2) / 2",
        ".exp()).sum(dim=2)",
        "vade",
    ),
    Fault(
        "GeWaC without the concatenation",
        "methods/gewac.py",
        "torch.cat([x, codes], dim=1)",
        "torch.cat([x, 0 * codes], dim=1)",
        "gewac",
    ),
    Fault(
        "inputs scaled by 255",
        "datasets/readers/idx.py",
        "np.float32(255)",
        "np.float32(1)",
        "ae-gmm",
        "mnist",
    ),
    Fault(
        "greedy matching",
        "metrics.py",
        "    matched = linear_sum_assignment(counts, maximize=True)\n",
        "    left, matched = counts.copy(), np.zeros(counts.shape, bool)\n"
        "    for _ in range(min(counts.shape)):\n"
        "        row, column = np.unravel_index(left.argmax(), left.shape)\n"
        "        matched[row, column], left[row], left[:, column] = True, -1, -1\n",
        "kmeans",
    ),
    Fault("pretraining skipped", "nn/pretraining.py", "trainer.run(stage)", "pass", "ae-gmm"),
]

ARITHMETICS = {
    "one thread": ({}, 1),
    "two threads": ({}, 2),
    "AVX2": (
        {
            "ATEN_CPU_CAPABILITY": "avx2",
            "MKL_ENABLE_INSTRUCTIONS": "AVX2",
            "ONEDNN_MAX_CPU_ISA": "AVX2",
            "OPENBLAS_CORETYPE": "Haswell",
        },
        1,
    ),
    "SSE4": (
        {
            "ATEN_CPU_CAPABILITY": "default",
            "MKL_ENABLE_INSTRUCTIONS": "SSE4_2",
            "ONEDNN_MAX_CPU_ISA": "SSE41",
            "OPENBLAS_CORETYPE": "Nehalem",
        },
        1,
    ),
}


def run_gate(root: Path, variables: dict[str, str], *options: str) -> bool:
    """Whether it passed. A crash is neither a pass nor a catch."""
    command = [sys.executable, "-P", "-m", "wacbench", "check", *options]
    variables = os.environ | variables | {"PYTHONPATH": str(root / "src")}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    if not any(verdict in done.stdout for verdict in ("The check failed", "The check passed")):
        sys.exit(f"the gate gave no verdict:\n{done.stdout}{done.stderr}")
    print(done.stdout, flush=True)
    return done.returncode == 0


def is_caught(fault: Fault) -> bool:
    print(f"== {fault.name}")
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        for part in ("src", "config", "datasets", "experiments", "methods"):
            shutil.copytree(ROOT / part, root / part)
        file = root / "src/wacbench" / fault.file
        if file.read_text().count(fault.old) != 1:
            sys.exit(f"{fault.file} no longer has one {fault.old!r}")
        file.write_text(file.read_text().replace(fault.old, fault.new))
        return not run_gate(root, {}, "--methods", fault.method, "--datasets", fault.dataset)


def is_quiet(name: str) -> bool:
    print(f"== {name}")
    variables, threads = ARITHMETICS[name]
    return run_gate(ROOT, variables, "--threads", str(threads))


def measure_baseline(pool: int = 1000, repeats: int = 2000) -> None:
    """A user's gate, on k-means from one start. Baseline and check get different seeds, as if
    every seed had become a fresh draw, and the fall is in accuracy alone."""
    import numpy as np
    from sklearn.datasets import load_digits

    from wacbench.gate.baseline import DEFAULT_CAP
    from wacbench.gate.paired import TARGET, Rule, Runs, is_settled, judge_runs, looks
    from wacbench.methods import KMeans
    from wacbench.metrics import accuracy, ari

    X, labels = load_digits(return_X_y=True)
    fits = (KMeans(starts=1, random_state=100 + seed).fit_predict(X) for seed in range(pool))
    scores = 100 * np.array([[accuracy(labels, found), ari(labels, found)] for found in fits])
    print(f"accuracy {scores[:, 0].mean():.1f} ± {scores[:, 0].std(ddof=1):.1f}")

    def runs(seeds: np.ndarray, fall: float = 0) -> Runs:
        accuracies, aris = (scores[seeds] - [fall, 0]).T.tolist()
        zeros = [0] * len(seeds)
        return Runs(accuracy=accuracies, ari=aris, collapsed=zeros, predictions=seeds.tolist())

    def check(first: int, fall: float) -> tuple[bool, int]:
        """Whether it fails, and after how many seeds."""
        old, new = random.choice(pool, (2, DEFAULT_CAP), replace=False)
        for n in looks(first, DEFAULT_CAP):
            findings = judge_runs("", runs(old), runs(new[:n], fall), Rule(), n == DEFAULT_CAP)
            if is_settled(findings):
                break
        return any(finding.fails for finding in findings), n

    random = np.random.default_rng(0)
    for first in (1, 3, 10, 32):
        unchanged, fallen = (
            np.mean([check(first, fall) for _ in range(repeats)], axis=0) for fall in (0, TARGET)
        )
        print(
            f"seeds: {first}: {unchanged[0]:.2%} false alarms, after {unchanged[1]:.0f} seeds on "
            f"average; a fall of {TARGET:g} is caught in {fallen[0]:.1%} of {repeats}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["faults", "false-alarms", "baseline"])
    parser.add_argument("--only", nargs="+", choices=ARITHMETICS, default=list(ARITHMETICS))
    arguments = parser.parse_args()
    if arguments.what == "baseline":
        return measure_baseline()
    if arguments.what == "faults":
        wrong = [fault.name for fault in FAULTS if not is_caught(fault)]
        print(f"caught {len(FAULTS) - len(wrong)} of {len(FAULTS)}; missed: {wrong}")
    else:
        wrong = [name for name in arguments.only if not is_quiet(name)]
        print(f"{len(wrong)} false alarms in {len(arguments.only)}: {wrong}")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
