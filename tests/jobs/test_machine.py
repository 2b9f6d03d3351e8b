import errno
import re
import warnings
from contextlib import ExitStack

import pytest
import torch

from wacbench.errors import WacbenchError
from wacbench.jobs.faults import cause_of_failure
from wacbench.jobs.gpus import GPUAssignment, GPUs, find_gpus


def test_jobs_spread_over_the_gpus_before_they_share_one():
    gpus = GPUAssignment(GPUs({"cuda:0": "a", "cuda:1": "b"}))
    with ExitStack() as running:
        assert [running.enter_context(gpus.device())[-1] for _ in range(3)] == ["0", "1", "0"]
        with gpus.device() as fourth:
            assert fourth == "cuda:1"
        assert running.enter_context(gpus.device()) == "cuda:1"


def torchs_own_out_of_memory():
    with pytest.raises(RuntimeError) as caught:
        torch.empty(2**55)
    return caught.value


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (torchs_own_out_of_memory(), "fewer jobs"),
        (torch.OutOfMemoryError("CUDA out of memory."), "fewer jobs"),
        (MemoryError(), "fewer jobs"),
        (OSError(errno.ENOSPC, "No space left on device"), "Free some disk space"),
        (RuntimeError("CUDA error: unspecified launch failure"), "try this job again"),
        (torch.OutOfMemoryError("any words"), "fewer jobs"),
        (torch.AcceleratorError("any words"), "try this job again"),
        (torch.cuda.DeferredCudaCallError("any words"), "try this job again"),
        (RuntimeError("cusolver error: CUSOLVER_STATUS_INTERNAL_ERROR"), "try this job again"),
        (RuntimeError("CUSPARSE_STATUS_NOT_INITIALIZED"), "try this job again"),
        (RuntimeError("cuDNN error: CUDNN_STATUS_EXECUTION_FAILED"), "try this job again"),
        (RuntimeError("The NVIDIA driver on your system is too old"), "try this job again"),
        (RuntimeError("No CUDA GPUs are available"), "try this job again"),
    ],
)
def test_faults_of_the_machine_are_no_results(error, advice):
    with pytest.raises(WacbenchError, match=advice):
        cause_of_failure(error)


@pytest.mark.parametrize(
    "error",
    [
        torch.linalg.LinAlgError("cusolver error: the input is not positive-definite"),
        RuntimeError("Expected all tensors to be on the same device, but found cuda:0 and cpu"),
    ],
)
def test_a_methods_own_mistake_on_a_gpu_is_a_result(error):
    assert str(error) in cause_of_failure(error)


def test_a_driver_that_is_too_old_is_the_reason(monkeypatch):
    def too_old():
        warnings.warn("CUDA initialization: The NVIDIA driver\n is too old", stacklevel=1)
        return False

    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_available", too_old)
    assert str(find_gpus("auto")) == (
        "the CPU, because torch finds no GPU (CUDA initialization: The NVIDIA driver is too old)"
    )


CUDA_13 = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120", "compute_120"]


@pytest.mark.parametrize(
    ("capabilities", "built_for", "usable", "said"),
    [
        ([(7, 0)], CUDA_13, [], r"the CPU, because cuda:0 \(a GPU\) has the compute .* 7.0.*cu126"),
        ([(8, 9), (6, 1)], CUDA_13, ["cuda:0"], r"^cuda:0 \(a GPU\). cuda:1 .* 6.1.*cu126"),
        ([(12, 0)], ["sm_50", "sm_86", "sm_90"], [], "cu130"),
        ([(3, 7)], CUDA_13, [], "No build that we know of"),
        ([(13, 0)], CUDA_13, ["cuda:0"], "a GPU"),
        ([(9, 4)], ["gfx90a", "gfx942"], ["cuda:0"], "a GPU"),
    ],
)
def test_a_gpu_that_the_build_has_no_code_for_is_not_used(
    monkeypatch, capabilities, built_for, usable, said
):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: len(capabilities))
    monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: built_for)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda device: "a GPU")
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda d: capabilities[int(d[-1])])
    found = find_gpus("auto")
    assert list(found.names) == usable
    assert re.search(said, str(found))


def test_a_methods_error_is_one_line():
    assert cause_of_failure(ValueError("ill-defined\n  covariance")) == (
        "ValueError: ill-defined covariance"
    )
