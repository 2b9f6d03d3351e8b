"""The facts about a machine and an installation that a record keeps. No host name, no path."""

import platform
import sys
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel
from threadpoolctl import threadpool_info

from wacbench import __version__

LIBRARIES = ("torch", "numpy", "scipy", "scikit-learn")


class Provenance(BaseModel):
    finished: str
    commit: str | None
    versions: dict[str, str]
    device: str
    processor: str
    threads: int
    peak_memory_mb: int
    peak_gpu_memory_mb: int | None = None


def observe(device: str, commit: str | None) -> Provenance:
    versions = {"wacbench": __version__, "python": platform.python_version()}
    gpu_memory = None
    if device != "cpu":
        import torch

        gpu_memory = round(torch.cuda.max_memory_allocated(device) / 2**20)
        device = torch.cuda.get_device_name(device)
    return Provenance(
        finished=datetime.now(UTC).isoformat(timespec="seconds"),
        commit=commit,
        versions=versions | {name: version(name) for name in LIBRARIES},
        device=device,
        processor=processor_name(),
        threads=max((pool["num_threads"] for pool in threadpool_info()), default=1),
        peak_memory_mb=peak_memory_mb(),
        peak_gpu_memory_mb=gpu_memory,
    )


def peak_memory_mb() -> int:
    # Linux's getrusage also counts the parent's memory from before the exec.
    if peak := _proc_field("/proc/self/status", "VmHWM"):
        return round(int(peak.split()[0]) / 1024)
    if sys.platform == "win32":
        return 0
    import resource

    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)


def processor_name() -> str:
    """With its generation and instruction set, which a virtual machine's model name leaves out."""
    info = partial(_proc_field, "/proc/cpuinfo")
    flags = (info("flags") or "").split()
    parts = [info("model name") or platform.machine()]
    parts += [f"family {family} model {info('model')}"] if (family := info("cpu family")) else []
    parts += [flag for flag in ("amx_bf16", "avx512_bf16", "avx512f", "avx2") if flag in flags][:1]
    return ", ".join(parts)


def _proc_field(file: str, name: str) -> str | None:
    if sys.platform != "linux":
        return None
    lines = Path(file).read_text().splitlines()
    return next((line.partition(":")[2].strip() for line in lines if line.startswith(name)), None)
