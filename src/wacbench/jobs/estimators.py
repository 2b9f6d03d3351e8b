"""Builds a card's estimator, and fills in what a card leaves out from its class's signatures."""

import sys
from collections.abc import Callable, Iterable
from contextlib import chdir
from dataclasses import asdict
from importlib import import_module
from importlib.machinery import PathFinder
from inspect import Parameter, signature
from typing import Any, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError

from wacbench.cards.methods import MethodCard, Settings
from wacbench.datasets.card import DatasetCard
from wacbench.errors import WacbenchError, unknown_name
from wacbench.jobs.seeding import seed_everything
from wacbench.jobs.watching import note_package
from wacbench.yaml_files import explained

# What a run supplies, and the names under which a constructor may take it. The first one counts.
ARGUMENTS = {
    "n_clusters": ("n_clusters", "n_components"),
    "seed": ("random_state", "seed"),
    **{name: (name,) for name in ("data_kind", "image_shape", "device", "cuda_graph")},
}


class Description(BaseModel):
    """What planning must know of an estimator, without importing it."""

    # The fields of its card that come from its class.
    interface: dict[str, Any]
    # A native class's defaults are filled in.
    settings: Settings
    steps: int = 0
    pretraining: Settings | None = None
    pretraining_steps: int = 0
    # For a user's class: a digest of the names of the files that importing it runs.
    modules: str = ""
    # And the modules of NumPy, SciPy, scikit-learn and torch that it imports.
    libraries: list[str] = []


def load_class(card: MethodCard, seed: int = 0) -> Any:
    """A user's module may draw random numbers as it is imported, so the seed comes first."""
    module_name, _, name = card.estimator.partition(":")
    if not card.is_bundled:
        sys.path[:0] = [folder for folder in card.search_folders if folder not in sys.path]
        # It would litter the user's folders.
        sys.dont_write_bytecode = True
        seed_everything(seed)
    try:
        with chdir(card.folder or "."):
            module = import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise
        place = f"it is neither installed nor in {card.folder or 'wacbench'}"
        raise WacbenchError(f"there is no module {module_name!r}: {place}") from None
    note_package(module)
    # Python hands over a module of that name that it has already imported.
    top = module_name.partition(".")[0]
    spec = PathFinder.find_spec(top, card.search_folders)
    if spec and spec.origin and spec.origin != getattr(sys.modules[top], "__file__", None):
        raise WacbenchError(f"another module is already named {top!r}: rename {spec.origin}")
    if not hasattr(module, name):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise WacbenchError(unknown_name("class", name, classes))
    if not (isinstance(found := getattr(module, name), type) and hasattr(found, "fit_predict")):
        raise WacbenchError(f"{name} is not a class with a fit_predict method")
    return found


def is_native(card: MethodCard, cls: type) -> bool:
    """Whether the class is written for wacbench: its settings are typed, and it takes the rows as
    they are stored. Any other is called as a user's class is, even if it is bundled."""
    if not card.is_bundled:
        return False
    from wacbench.methods.base import Clusterer

    return bool(card.predictions) or issubclass(cls, Clusterer)


def build(card: MethodCard, settings: Settings, **supplied: Any) -> Any:
    """`supplied` has the names in ARGUMENTS."""
    cls = load_class(card)
    arguments = _arguments(card, cls)
    known, takes_any = constructor_parameters(cls)
    reserved = [name for name, role in arguments.items() if role in ("n_clusters", "seed")]
    if is_native(card, cls):
        reserved += ["device", "cuda_graph"]
    check_setting_names(settings, [*known, *settings] if takes_any else known, reserved)
    given = {name: supplied[role] for name, role in arguments.items() if role in supplied}
    if not is_native(card, cls):
        seed_everything(supplied["seed"])
        with chdir(card.folder or "."):
            return cls(**given | settings)
    hints = get_type_hints(cls)
    for name, value in settings.items():
        try:
            # YAML has no tuples, and --config gives numbers as text.
            given[name] = TypeAdapter(hints[name]).validate_python(value)
        except ValidationError as error:
            raise WacbenchError(f"{name}: {explained(error)}, not {value!r}") from error
    return cls(**given)


def describe(card: MethodCard, data: DatasetCard, settings: Settings) -> Description:
    from wacbench.methods.base import Clusterer
    from wacbench.methods.settings import check_settings
    from wacbench.methods.upgrading import first_defaults

    supplied = {"data_kind": data.kind, "image_shape": data.image_shape, "device": "cpu"}
    built = build(card, settings, n_clusters=data.n_classes, seed=0, **supplied)
    cls, ours, n_rows = type(built), isinstance(built, Clusterer), data.shape[0]
    names, hands_on = _parameters(cls.fit_predict)
    names += _parameters(cls.fit)[0] if hands_on and hasattr(cls, "fit") else []
    offered = ("autoencoder", "monitor")
    takes = [name for name in offered if name in names] if card.takes is None else card.takes
    as_stored = is_native(card, cls) or "autoencoder" in takes
    features = "stored" if as_stored or _takes_sparse(built) else "dense"
    interface = {
        "arguments": _arguments(card, cls),
        "takes": takes,
        "features": features if card.features == "auto" else card.features,
        "dtype": card.dtype or ("float32" if as_stored else "float64"),
    }
    found = Description(interface=interface, settings=settings)
    if is_native(card, cls):
        try:
            check_settings(built)
        except ValueError as error:
            raise WacbenchError(str(error)) from error
        by_run = ("n_clusters", "random_state", "device", "cuda_graph")
        defaults = {name: p.default for name, p in signature(cls).parameters.items()}
        defaults = {name: value for name, value in defaults.items() if name not in by_run}
        found.interface["defaults"] = first_defaults(defaults)
        found.settings = {name: getattr(built, name) for name in defaults}
    if ours:
        found.steps = built._planned_steps(n_rows)
        if pretraining := built._pretraining():
            found.pretraining = asdict(pretraining)
            found.pretraining_steps = pretraining.planned_steps(n_rows)
    # Through JSON, so that a fresh description equals a stored one.
    return Description.model_validate_json(found.model_dump_json())


def check_setting_names(
    names: Iterable[str], known: Iterable[str], reserved: Iterable[str] = ()
) -> None:
    for name in names:
        if name in reserved:
            raise WacbenchError(f"{name} is set by the run, and cannot be given as a setting")
        if name not in known:
            raise WacbenchError(unknown_name("setting", name, known))


def constructor_parameters(cls: type) -> tuple[list[str], bool]:
    """A constructor that takes **kwargs is assumed to hand them to its parent's."""
    found: list[str] = []
    takes_any = False
    for parent in cls.__mro__[:-1]:
        if constructor := vars(parent).get("__init__"):
            names, hands_on = _parameters(constructor)
            found += names
            takes_any |= hands_on
            if not hands_on:
                break
    return found, takes_any


def _arguments(card: MethodCard, cls: type) -> dict[str, str]:
    known, arguments = constructor_parameters(cls)[0], dict[str, str](card.arguments)
    for role, names in ARGUMENTS.items():
        if role not in arguments.values() and (taken := [n for n in names if n in known]):
            arguments.setdefault(taken[0], role)
    return arguments


def _parameters(function: Callable[..., Any]) -> tuple[list[str], bool]:
    """Its named parameters after `self`, and whether it takes any others."""
    parameters = list(signature(function).parameters.values())[1:]
    variable = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    named = [parameter.name for parameter in parameters if parameter.kind not in variable]
    return named, any(parameter.kind is Parameter.VAR_KEYWORD for parameter in parameters)


def _takes_sparse(estimator: Any) -> bool:
    try:
        return bool(estimator.__sklearn_tags__().input_tags.sparse)
    except AttributeError:
        return False
