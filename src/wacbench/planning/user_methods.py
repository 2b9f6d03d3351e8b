"""Cards for what a user names in place of a method: a class, a card, or a file of clusters."""

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from wacbench import methods
from wacbench.cards.methods import (
    MethodCard,
    Settings,
    is_card_file,
    is_class_path,
    method_card,
    method_names,
    point_label,
)
from wacbench.cards.suites import Suite
from wacbench.datasets.card import DatasetCard
from wacbench.errors import WacbenchError, naming
from wacbench.jobs.imported_predictions import ImportedPredictions, import_predictions
from wacbench.planning.plan import Plan
from wacbench.planning.user_data import short_names
from wacbench.yaml_files import read_model, validated

MAX_VARIANTS = 1000
# What a card takes from its base besides the settings, unless it says otherwise.
OF_THE_CLASS = {
    *("estimator", "images", "extras", "max_rows", "search"),
    *("arguments", "takes", "returns", "features", "dtype"),
}


def method_cards(
    names: Sequence[str], variants: Mapping[str, MethodCard] | None = None
) -> dict[str, dict[str, MethodCard]]:
    """For each entry of a suite, the methods that it stands for, by name."""
    variants, own = variants or {}, [given for given in names if given not in method_names()]
    short = short_names(own) | {n: n for n in own if is_class_path(n) or n in variants}
    families = {
        given: _family(short[given], given, variants.get(given))
        if given in own
        else {given: method_card(given)}
        for given in names
    }
    return _with_distinct_titles(families)


def single_method(name: str, budget: str) -> MethodCard:
    """For commands that need one of wacbench's own estimators."""
    choices = {"datasets": ["digits"], "methods": [name], "seeds": 1, "budget": budget}
    card, *others = method_cards(validated(Suite, choices, "the options").methods)[name].values()
    if others or not _is_registered(card):
        raise WacbenchError(
            f"{name} is neither a bundled method nor a card, without a grid, of one"
        )
    return card


def require_usable(name: str, card: MethodCard, data: DatasetCard) -> None:
    if not card.applies_to(data):
        raise WacbenchError(f"{name} is for images with values from 0 to 1, not for {data.title}")
    if advice := card.missing_extra():
        raise WacbenchError(f"{name}: {advice}")


def require_distinct(names: Sequence[str]) -> None:
    if shared := [name for name, count in Counter(names).items() if count > 1]:
        raise WacbenchError(f"two methods are named {shared[0]!r}: rename one")


def imported_runs(card: MethodCard, dataset: str, plan: Plan) -> list[str]:
    if isinstance(card.predictions, str) and len(plan.datasets) > 1:
        raise WacbenchError(
            "with several data sets, a card must say which one these clusters are of, as in "
            f"`predictions: {{{dataset}: {card.predictions}}}`"
        )
    file = card.predictions if isinstance(card.predictions, str) else card.predictions.get(dataset)
    if file is None:
        return []
    path = Path(card.folder, Path(file).expanduser())
    return import_predictions(path, *plan.data[dataset], card.columns, card.noise)


def _is_registered(card: MethodCard) -> bool:
    """Whether its class is one of `wacbench.methods`."""
    return card.is_bundled and card.estimator.rpartition(":")[2] in methods.MODULES


def _with_distinct_titles(
    families: dict[str, dict[str, MethodCard]],
) -> dict[str, dict[str, MethodCard]]:
    """A user's title that another row has too is followed by the entry that it came from."""
    rows = [(given, *row) for given, family in families.items() for row in family.items()]
    titles = Counter(card.title for _, _, card in rows)
    for given, name, card in rows:
        if titles[card.title] > 1 and card.folder:
            families[given][name] = card.model_copy(update={"title": f"{card.title} [{given}]"})
    return families


def _family(name: str, given: str, variant: MethodCard | None) -> dict[str, MethodCard]:
    """One card, or one for each point of its grid."""
    if variant:
        card, folder = variant, Path.cwd()
    elif is_card_file(given):
        path = Path(given).expanduser().resolve()
        card, folder = read_model(path, MethodCard), path.parent
    else:
        key = "class" if is_class_path(given) else "predictions"
        card, folder = validated(MethodCard, {key: given}, given), Path.cwd()
    with naming(given):
        card = _completed(card, name, folder)
        if _is_registered(card) and (card.features != "auto" or card.dtype):
            raise WacbenchError("features and dtype are for classes from outside wacbench")
        if (count := math.prod(map(len, card.grid.values()))) > MAX_VARIANTS:
            raise WacbenchError(f"its grid has {count:,} points, and the limit is {MAX_VARIANTS:,}")
        if not card.grid:
            return {name: card}
        points = product(*card.grid.values())
        return at_points(name, card, [dict(zip(card.grid, one, strict=True)) for one in points])


def at_points(name: str, card: MethodCard, points: Sequence[Settings]) -> dict[str, MethodCard]:
    """A row for each of these choices of settings."""
    rows = {}
    for given in points:
        # Keys at any depth get one order, since the name is a part of each run's key.
        point = json.loads(json.dumps(given, sort_keys=True))
        label = point_label(point)
        if f"{name} ({label})" in rows:
            raise WacbenchError(
                f"its {'grid' if card.grid else 'search'} has the point {label} twice"
            )
        update = {"title": f"{card.title} ({label})", "grid_point": point}
        rows[f"{name} ({label})"] = card.model_copy(update=update)
    return rows


def _completed(card: MethodCard, name: str, folder: Path) -> MethodCard:
    update: dict[str, Any] = {"title": card.title or name}
    if card.import_folder:
        update["import_folder"] = str((folder / card.import_folder).resolve())
    folder = (folder / card.folder).resolve()
    update["folder"] = str(folder)
    if card.predictions:
        if card.estimator or card.base or card.grid:
            raise WacbenchError("a card with predictions takes no class, base or grid")
        estimator = f"{ImportedPredictions.__module__}:{ImportedPredictions.__name__}"
        return card.model_copy(update=update | {"estimator": estimator})
    if card.base and not card.estimator:
        base = method_card(card.base)
        inherited = OF_THE_CLASS - card.model_fields_set
        return card.model_copy(update=update | {key: getattr(base, key) for key in inherited})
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
