"""Seeds the global generators, for a user's class that takes no seed, or forgets it somewhere."""

import random
import sys
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import numpy as np


def seed_everything(seed: int) -> None:
    """torch is slow to import, so if it is not imported yet, it is seeded when it is."""
    random.seed(seed)
    np.random.seed(seed)
    sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, _TorchSeeder)]
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)
    else:
        sys.meta_path.insert(0, _TorchSeeder(seed))


class _TorchSeeder:
    def __init__(self, seed: int) -> None:
        self._seed, self._is_searching = seed, False

    def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
        if name != "torch" or self._is_searching:
            return None
        self._is_searching = True
        try:
            spec: Any = find_spec(name)
        finally:
            self._is_searching = False
        run_module = spec.loader.exec_module

        def run_and_seed(module: ModuleType) -> None:
            run_module(module)
            module.manual_seed(self._seed)

        spec.loader.exec_module = run_and_seed
        return spec  # type: ignore[no-any-return]
