"""Builds an estimator from a card's settings, and tells the planner about it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from importlib import import_module
from typing import Any, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError

from wacbench.errors import WacbenchError, unknown_name
from wacbench.harness.cards import MethodCard, Settings
from wacbench.harness.code_digest import code_digest
from wacbench.harness.own.code import own_code_digest
from wacbench.locations import cache_folder
from wacbench.methods.settings import check_settings
from wacbench.storage import Format, digest, read_json, write_json
from wacbench.yaml_files import explained

DESCRIPTION = Format("description", 1)
SET_BY_THE_RUN = ("n_clusters", "random_state", "device", "cuda_graph")


class Description(BaseModel):
    # Complete: the class's defaults are filled in.
    settings: Settings
    steps: int = 0
    pretraining: Settings | None = None
    pretraining_steps: int = 0


def estimator_digest(estimator: str) -> str:
    return code_digest(estimator.partition(":")[0])


def method_digest(card: MethodCard) -> str:
    if card.runs_own_code:
        return own_code_digest(card.estimator.partition(":")[0], card.search_folders)
    return estimator_digest(card.estimator) if card.estimator else ""


def build(estimator: str, settings: Settings, **run_settings: Any) -> Any:
    module, _, name = estimator.partition(":")
    classes = vars(import_module(module))
    if name not in classes:
        known = [key for key, value in classes.items() if isinstance(value, type)]
        raise WacbenchError(unknown_name("class", name, known))
    built = classes[name]()
    accepted, hints = built.get_params(), get_type_hints(classes[name])
    check_setting_names(settings, [key for key in accepted if key not in SET_BY_THE_RUN])
    for key, value in settings.items():
        try:
            # YAML has no tuples, and --config gives numbers as text.
            built.set_params(**{key: TypeAdapter(hints[key]).validate_python(value)})
        except ValidationError as error:
            raise WacbenchError(f"{key}: {explained(error)}, not {value!r}") from error
    built.set_params(**{key: value for key, value in run_settings.items() if key in accepted})
    try:
        check_settings(built)
    except ValueError as error:
        raise WacbenchError(str(error)) from error
    return built


def check_setting_names(names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name in SET_BY_THE_RUN:
            raise WacbenchError(f"{name} is set by the run, and cannot be given as a setting")
        if name not in known:
            raise WacbenchError(unknown_name("setting", name, known))


def describe(estimator: str, settings: Settings, n_rows: int) -> Description:
    """Cached, because importing torch takes longer than all the rest of planning."""
    code = estimator_digest(estimator), code_digest(__name__, "wacbench.methods.settings")
    key = digest([estimator, code, repr(settings), n_rows])
    path = cache_folder() / "descriptions" / f"{key[:24]}.json"
    with suppress(FileNotFoundError, WacbenchError):
        return Description(**read_json(path, DESCRIPTION))

    built = build(estimator, settings)
    facts = {"settings": {k: v for k, v in built.get_params().items() if k not in SET_BY_THE_RUN}}
    if hasattr(built, "_planned_steps"):
        facts["steps"] = built._planned_steps(n_rows)
    if hasattr(built, "_pretraining"):
        pretraining = built._pretraining()
        facts["pretraining"] = asdict(pretraining)
        facts["pretraining_steps"] = pretraining.planned_steps(n_rows)
    with suppress(OSError):
        write_json(path, DESCRIPTION, facts)
    # Through JSON, so that a fresh description equals a cached one.
    return Description(**json.loads(json.dumps(facts)))
