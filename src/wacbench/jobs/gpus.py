"""Which GPUs there are, or why there is none, and which one a job gets."""

import os
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version

# PyTorch's builds, and the first and last compute capability that each is for.
BUILDS = {
    "for CUDA 12.6 (cu126), which torch has up to 2.14": ((5, 0), (9, 0)),
    "for CUDA 13.0 (cu130)": ((7, 5), (12, 9)),
}


@dataclass
class GPUs:
    # By device, such as cuda:0.
    names: dict[str, str] = field(default_factory=dict)
    why_none: str = ""
    # Why each of the others cannot be used.
    unfit: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        listed = ", ".join(f"{device} ({name})" for device, name in self.names.items())
        if listed:
            return ". ".join([listed, *self.unfit])
        return f"the CPU, because {self.why_none or '. '.join(self.unfit)}"


def without_importing_torch(asked: str) -> GPUs | None:
    """The answer, where it is plain that there is no GPU."""
    if asked == "cpu":
        return GPUs(why_none="it was asked for")
    if version("torch").endswith("+cpu"):
        return GPUs(why_none=f"torch {version('torch')} is a build without CUDA")
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return GPUs(why_none="CUDA_VISIBLE_DEVICES hides every GPU")
    return None


def find_gpus(asked: str) -> GPUs:
    """It starts CUDA, so a process that has called it must not fork jobs."""
    import torch

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    devices = [f"cuda:{n}" for n in range(count) if asked in ("auto", "cuda", f"cuda:{n}")]
    if devices:
        return _those_that_fit(devices)
    if count:
        return GPUs(why_none=f"torch finds {count} GPUs, and {asked} is not one of them")
    if not torch.backends.cuda.is_built():
        return GPUs(why_none=f"torch {torch.__version__} is a build without CUDA")
    # A driver that is too old shows only as a warning.
    warning = f" ({' '.join(str(caught[0].message).split())})" if caught else ""
    return GPUs(why_none=f"torch finds no GPU{warning}")


def has_kernels_for(capability: tuple[int, int], architectures: Sequence[str]) -> bool:
    """Machine code (sm_80) runs on later GPUs of its own generation, and PTX (compute_80) on all
    later ones. A name that ends in `a` is for that one GPU."""
    for architecture in architectures:
        if not (found := re.fullmatch(r"(sm|compute)_(\d+)(\d)([a-z]?)", architecture)):
            # A build for AMD's GPUs has other names, which are not checked.
            return True
        kind, built_for, suffix = found[1], (int(found[2]), int(found[3])), found[4]
        if suffix == "a":
            fits = capability == built_for
        else:
            fits = built_for <= capability and (kind == "compute" or built_for[0] == capability[0])
        if fits:
            return True
    return not architectures


def _those_that_fit(devices: list[str]) -> GPUs:
    import torch

    architectures, found = torch.cuda.get_arch_list(), GPUs()
    for device in devices:
        # torch warns of the same, at length.
        with warnings.catch_warnings(action="ignore"):
            name = torch.cuda.get_device_name(device)
            capability = torch.cuda.get_device_capability(device)
        if has_kernels_for(capability, architectures):
            found.names[device] = name
            continue
        builds = [build for build, (low, high) in BUILDS.items() if low <= capability <= high]
        advice = f"Install its build {builds[0]}" if builds else "No build that we know of fits it"
        found.unfit.append(
            f"{device} ({name}) has the compute capability {capability[0]}.{capability[1]}, and "
            f"torch {torch.__version__} is built for {', '.join(architectures)}. {advice}"
        )
    return found


class GPUAssignment:
    """Snakemake limits the jobs at once. Each then gets the GPU that has the fewest."""

    def __init__(self, gpus: GPUs) -> None:
        self._jobs, self._lock = dict.fromkeys(gpus.names or ["cpu"], 0), threading.Lock()

    @contextmanager
    def device(self) -> Iterator[str]:
        with self._lock:
            device = min(self._jobs, key=self._jobs.__getitem__)
            self._jobs[device] += 1
        try:
            yield device
        finally:
            with self._lock:
                self._jobs[device] -= 1
