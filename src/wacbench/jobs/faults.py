"""Tells a fault of the machine, which fails the job, from a method's failure, which is a result."""

import errno
import re
import sys
from bdb import BdbQuit

from wacbench.errors import WacbenchError

# torch has types for the errors of CUDA's runtime. Those of its libraries and driver, and the CPU's
# want of memory, it raises as a plain RuntimeError, which names the library or its status code.
OUT_OF_MEMORY = re.compile(r"out of memory|can't allocate memory|alloc_failed|bad_alloc", re.I)
GPU_LIBRARY = re.compile(
    r"\b(cu(da|blas(lt)?|dnn|solver|sparse|fft|rand)|nccl|nvml|nvrtc)"
    r"(_[a-z]|[ _]?(error|driver|initiali[sz]ation|unknown error))|nvidia driver|no cuda gpus",
    re.I,
)

RETRY = "Finished runs are whole, and the same command will try this job again."


def machine_fault(error: BaseException) -> str | None:
    """Advice for the user, if `error` or its cause is the machine's fault."""
    text = str(error) if isinstance(error, RuntimeError) else ""
    code = error.errno if isinstance(error, OSError) else None
    memory_errors: tuple[type, ...] = (MemoryError,)
    device_errors: tuple[type, ...] = (ImportError,)
    if torch := sys.modules.get("torch"):
        memory_errors += (torch.OutOfMemoryError,)
        device_errors += (
            torch.AcceleratorError,
            torch.cuda.CudaError,
            torch.cuda.DeferredCudaCallError,
        )
        # A matrix that is singular is the method's doing, though cuSOLVER reports it.
        text = "" if isinstance(error, torch.linalg.LinAlgError) else text
    if isinstance(error, memory_errors) or code == errno.ENOMEM or OUT_OF_MEMORY.search(text):
        return (
            f"out of memory ({error}). Run fewer jobs at once (--cores, or jobs_per_gpu in the "
            f"suite), or lower batch_size or em_rows. {RETRY}"
        )
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"cannot write ({error}). Free some disk space. {RETRY}"
    if code is not None or isinstance(error, device_errors) or GPU_LIBRARY.search(text):
        return f"{error}. {RETRY}"
    return machine_fault(error.__cause__) if error.__cause__ else None


def user_message(error: BaseException) -> str | None:
    """None for a bug, which deserves its traceback."""
    return str(error) if isinstance(error, WacbenchError) else machine_fault(error)


def cause_of_failure(error: BaseException) -> str:
    """One line for the record. A fault of the machine is raised instead."""
    if isinstance(error, WacbenchError):
        raise error
    if isinstance(error, BdbQuit):
        # Leaving the debugger is no failure of the method's.
        raise KeyboardInterrupt from error
    if advice := machine_fault(error):
        raise WacbenchError(advice) from error
    return " ".join(f"{type(error).__name__}: {error}".split())
