"""Cards for what a user names in place of a method: a class, a card, or a file of clusters."""

import math
from itertools import product
from pathlib import Path
from typing import Any

from wacbench import methods
from wacbench.errors import WacbenchError, naming
from wacbench.harness.cards import (
    MethodCard,
    is_card_file,
    is_class_path,
    method_card,
    method_names,
)
from wacbench.yaml_files import read_model, validated

MAX_VARIANTS = 1000


def own_cards(name: str, given: str) -> dict[str, MethodCard]:
    """By name: one card, or one for each point of its grid."""
    if is_card_file(given):
        path = Path(given).expanduser().resolve()
        card, folder = read_model(path, MethodCard), path.parent
    else:
        key = "class" if is_class_path(given) else "predictions"
        card, folder = validated(MethodCard, {key: given}, given), Path.cwd()
    with naming(given):
        card = _completed(card, name, folder)
        if (count := math.prod(map(len, card.grid.values()))) > MAX_VARIANTS:
            raise WacbenchError(f"its grid has {count:,} points, and the limit is {MAX_VARIANTS:,}")
    if not card.grid:
        return {name: card}
    variants = {}
    for values in product(*card.grid.values()):
        point = dict(zip(card.grid, values, strict=True))
        label = ", ".join(f"{key}={value}" for key, value in point.items())
        update = {"title": f"{card.title} ({label})", "grid_point": point}
        variants[f"{name} ({label})"] = card.model_copy(update=update)
    return variants


def _completed(card: MethodCard, name: str, folder: Path) -> MethodCard:
    update: dict[str, Any] = {"title": card.title or name, "folder": str(folder)}
    if card.predictions:
        if card.estimator or card.base or card.grid:
            raise WacbenchError("a card with predictions takes no class, base or grid")
        return card.model_copy(update=update)
    if card.base and not card.estimator:
        base = method_card(card.base)
        inherited = {"estimator": base.estimator, "images": base.images, "extras": base.extras}
        return card.model_copy(update=update | inherited)
    if not card.estimator:
        raise WacbenchError("it needs one of class, base and predictions")

    module, _, class_name = card.estimator.rpartition(":")
    if module.endswith(".py"):
        file = (folder / Path(module).expanduser()).resolve()
        if not file.is_file():
            raise WacbenchError(f"there is no file {file}")
        module, update["import_folder"] = file.stem, str(file.parent)
    elif module == methods.__name__ and class_name in methods.MODULES:
        module += f".{methods.MODULES[class_name]}"
        bundled = next(
            c for c in map(method_card, method_names()) if c.estimator.startswith(f"{module}:")
        )
        update |= {"images": bundled.images, "extras": bundled.extras}
    return card.model_copy(update=update | {"estimator": f"{module}:{class_name}"})
