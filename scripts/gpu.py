"""All that a GPU is wanted for, in ten minutes: its tests, the benchmark, then paper-budget runs.

    make gpu-kit    # where wacbench is installed: the data, and wheels that a bare machine lacks
    make gpu        # on the machine with the GPU

The runs land in results/gpu, and in results/gpu.tar, for `wacbench reference add`.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
KIT = ROOT / ".gpu-kit"
WHEELS = ["pydantic", "pyyaml", "platformdirs", "filelock", "safetensors", "pytest-benchmark"]
SUITE_OPTIONS = ["datasets", "methods", "seeds", "first_seed", "budget", "device"]
SECONDS_TO_PACK = 15


def make_kit(datasets: list[str], python_version: str) -> None:
    from wacbench.datasets.card import dataset_card
    from wacbench.planning.plan import prepared_data
    from wacbench.results.commits import commit_of

    shutil.rmtree(KIT, ignore_errors=True)
    target = ["--python-version", python_version, "--only-binary", ":all:"]
    pip("download", "--dest", KIT, "--constraint", ROOT / "constraints.txt", *target, *WHEELS)
    # The copy on the other machine may have no repository, and its records must name the commit.
    (KIT / "commit").write_text(commit_of(ROOT) or "")
    with tarfile.open(KIT / "data.tar.xz", "w:xz", preset=1) as archive:
        for name in datasets:
            folder = prepared_data(name, dataset_card(name)).ensured(dataset_card(name)).folder
            archive.add(folder, f"prepared/{name}/{folder.name}")
    print(f"{KIT}: {sum(file.stat().st_size for file in KIT.iterdir()) / 2**20:.0f} MiB")


def open_kit(scratch: Path) -> None:
    pip("install", "--no-index", "--find-links", KIT, "--target", scratch / "site", *WHEELS)
    sys.path.append(str(scratch / "site"))
    os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT / "src"), str(scratch / "site")])
    os.environ["WACBENCH_CACHE"] = str(scratch)
    with tarfile.open(KIT / "data.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
    if not (ROOT / ".git").exists():
        shutil.copy(KIT / "commit", ROOT / "COMMIT")


def pip(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def passes(seconds: float, *arguments: str) -> bool:
    command = [sys.executable, "-m", "pytest", "-q", "--noconftest", *arguments]
    try:
        return subprocess.run(command, cwd=ROOT, timeout=seconds, check=False).returncode == 0
    except subprocess.TimeoutExpired:
        print(f"cut short after {seconds:.0f} s: {' '.join(arguments)}")
        return False


def run_until(deadline: float, options: argparse.Namespace, cuda_graph: bool) -> None:
    from wacbench.cards.suites import Suite
    from wacbench.engine.execution import Execution
    from wacbench.engine.loop import run_jobs
    from wacbench.jobs.processes import stop
    from wacbench.planning.planner import make_plan

    stop.on_signals()
    alarm = threading.Timer(max(deadline - time.monotonic(), 0), stop.now)
    alarm.daemon = True
    alarm.start()
    chosen = {name: getattr(options, name) for name in SUITE_OPTIONS}
    suite = Suite(**chosen, cuda_graph=cuda_graph, with_reference=True)
    run_jobs(Execution(make_plan(suite, options.out)), options.jobs)
    if stop.signal:
        print("Time is up. The same command resumes the other runs.")


def pack(out: Path) -> None:
    records = sorted(out.glob("runs/*/*/*/*/record.json"))
    with tarfile.open(out.with_suffix(".tar"), "w") as archive:
        for record in records:
            for file in (record, *record.parent.glob("*.npz")):
                archive.add(file, file.relative_to(out.parent))
    print(f"{len(records)} runs are in {out}, and in {out.with_suffix('.tar')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--make-kit", action="store_true")
    parser.add_argument("--python-version", default=f"3.{sys.version_info.minor}", help="the kit's")
    parser.add_argument("--minutes", type=float, default=9.5)
    parser.add_argument("--device", default="cuda:0", help="cpu tries it without a GPU")
    parser.add_argument("--datasets", default="hhar,mnist")
    parser.add_argument(
        "--methods", default="dec,vade", help="by default, those too long for a CPU"
    )
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--budget", default="paper")
    parser.add_argument("--jobs", type=int, default=4)
    parser.add_argument("--out", type=Path, default=ROOT / "results/gpu")
    options = parser.parse_args()
    if options.make_kit:
        return make_kit(options.datasets.split(","), options.python_version)

    seconds, out = 60 * options.minutes, options.out.resolve()
    deadline = time.monotonic() + seconds - SECONDS_TO_PACK
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        if KIT.exists():
            open_kit(Path(scratch))
        os.environ["WACBENCH_TEST_DEVICE"] = options.device
        tests = seconds / 5, "tests/methods/test_gpu.py", "-k"
        if not passes(*tests, "not graph"):
            sys.exit("The tests failed on this device, so its runs could not be trusted.")
        graphs = options.device != "cpu" and passes(*tests, "graph")
        print(f"CUDA graphs are {'on' if graphs else 'off'} for the runs.")
        chosen = f"autoencoder and {options.device.partition(':')[0]} and not clustpy"
        report = f"--benchmark-json={out / 'benchmark.json'}"
        passes(seconds / 8, "benchmarks/test_steps.py", "-k", chosen, report)
        run_until(deadline, options, graphs)
    return pack(out)


if __name__ == "__main__":
    main()
