"""Where training runs, and with which arithmetic."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal

import torch

from wacbench.nn.linear import onednn_applies, onednn_products

Precision = Literal["float32", "tf32", "bfloat16", "auto"]


def resolve_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    device = torch.device(name)
    if device.type not in ("cpu", "cuda", "mps"):
        raise ValueError(f"device must be 'auto', 'cpu', 'mps' or a CUDA device, not {name!r}")
    if device.type == "mps" and not torch.backends.mps.is_available():
        raise ValueError("device='mps' was asked for, but torch finds no Apple GPU")
    if device.type == "cuda":
        if not torch.cuda.is_available():
            raise ValueError(f"device={name!r} was asked for, but torch finds no GPU")
        if device.index is None:
            return torch.device("cuda", torch.cuda.current_device())
    return device


def resolve_precision(precision: Precision, device: torch.device) -> Precision:
    """The arithmetic that the auto-encoder's matrix products will really use in training."""
    if device.type == "cuda":
        return "tf32" if precision == "auto" else precision
    if precision == "auto":
        # Where bfloat16 is only emulated, it is many times slower than float32.
        # These tests are private to torch, and may go.
        tests = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
        native = any(getattr(torch.cpu, name, bool)() for name in tests)
        return "bfloat16" if native and device.type == "cpu" else "float32"
    return "float32" if precision == "tf32" else precision


@contextmanager
def arithmetic(
    device: torch.device, precision: Precision, flush_denormals: bool, onednn: bool
) -> Iterator[None]:
    """Set torch's process-wide switches, and put them back afterwards."""
    _keep_freed_memory()
    with ExitStack() as undo:
        undo.callback(torch.set_flush_denormal, _denormals_are_flushed())
        torch.set_flush_denormal(flush_denormals)
        undo.enter_context(onednn_products(onednn and onednn_applies(device)))
        if device.type == "cuda":
            undo.enter_context(torch.cuda.device(device))
            # Left alone, cuDNN's convolutions would use TF32.
            for backend in (torch.backends.cuda.matmul, torch.backends.cudnn.conv):  # type: ignore[attr-defined]
                undo.callback(setattr, backend, "fp32_precision", backend.fp32_precision)
                backend.fp32_precision = "tf32" if precision == "tf32" else "ieee"
        yield


def _keep_freed_memory() -> None:
    # glibc hands freed memory back to the system once it exceeds twice the largest block freed
    # so far, up to 32 MB. Every step would then fault its gradients in again, page by page.
    torch.empty(31 << 20, dtype=torch.uint8)


def _denormals_are_flushed() -> bool:
    # torch has a setter for this switch but no getter.
    return bool(torch.tensor(torch.finfo(torch.float32).tiny) / 2 == 0)


@contextmanager
def threads_kept() -> Iterator[None]:
    """When Numba starts, it sets the OpenMP that torch shares to one thread for each core."""
    threads = torch.get_num_threads()
    try:
        yield
    finally:
        torch.set_num_threads(threads)
