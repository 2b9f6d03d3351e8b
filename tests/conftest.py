import os
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

# Test processes run side by side, and so do the jobs that they start.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("NUMBA_NUM_THREADS", "1")

from support import little_compiling
from wacbench.locations import mirror_folder, pin_environment

pin_environment()
if find_spec("numba"):
    little_compiling.apply()


def pytest_runtest_setup(item):
    if item.get_closest_marker("mirror") and not (mirror_folder() and mirror_folder().is_dir()):
        pytest.skip("needs the real data: set WACBENCH_MIRROR")
    if item.get_closest_marker("gpu"):
        import torch

        if not torch.cuda.is_available():
            pytest.skip("needs a CUDA device")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test touches the user's cache, or the network."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WACBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("WACBENCH_OFFLINE", "1")
        yield


@pytest.fixture(scope="session")
def fork_server():
    """For jobs that a test starts from its own process. It has scikit-learn, but not torch."""
    from wacbench.jobs import workers

    workers.preload(["wacbench.methods.kmeans", "wacbench.report.files", "wacbench.engine.loop"])
    workers.call(int)


@pytest.fixture
def working_folder(tmp_path, monkeypatch, fork_server):
    """An empty one, for a user's files. Classes are described in a fork, which is far quicker."""
    from wacbench.jobs import workers

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    forking = SimpleNamespace(call=lambda work, fork: workers.call(work))
    monkeypatch.setattr("wacbench.planning.descriptions.workers", forking)
    return tmp_path
