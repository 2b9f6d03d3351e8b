"""Reads cards and suites: strictly, with messages that name the file, the key and the fix."""

import copy
import csv
import io
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from wacbench.errors import WacbenchError, unknown_name
from wacbench.locations import project_root


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, Mapping) else ():
            if key not in known:
                raise ValueError(unknown_name("key", key, known))
        return data


class Versioned(Strict):
    format: Literal[1] = 1


def split_names(text: str) -> list[str]:
    """A name that holds a comma goes in double quotes."""
    fields = next(csv.reader([text.replace("\n", " ")], skipinitialspace=True), [])
    return [name.strip() for name in fields if name.strip()]


def _as_names(names: Any) -> Any:
    if isinstance(names, str | int):
        names = split_names(str(names))
    return list(dict.fromkeys(map(str, names))) if isinstance(names, list) else names


# A list, or the comma-separated text of a flag.
FROM_TEXT = BeforeValidator(_as_names)
Names = Annotated[list[str], FROM_TEXT]

Model = TypeVar("Model", bound=BaseModel)


def bundled_names(folder: str) -> list[str]:
    return list(_names_in(folder))


@cache
def _names_in(folder: str) -> list[str]:
    """Every name in every card and suite is looked up here."""
    return sorted(path.stem for path in (project_root() / folder).glob("*.yaml"))


def bundled_path(folder: str, name: str, what: str) -> Path:
    if name not in (names := bundled_names(folder)):
        raise WacbenchError(unknown_name(what, name, names))
    return project_root() / folder / f"{name}.yaml"


def read_model(path: Path, model: type[Model]) -> Model:
    try:
        data = copy.deepcopy(_parsed(path.read_bytes(), str(path)))
    except (OSError, yaml.YAMLError) as error:
        raise WacbenchError(f"cannot read {path}: {error}") from error
    if not isinstance(data, dict):
        raise WacbenchError(f"{path}: it must hold lines of `key: value`, and has none")
    return validated(model, data, str(path))


@lru_cache(maxsize=256)
def _parsed(content: bytes, name: str) -> Any:
    """A plan reads the same few cards hundreds of times."""
    stream = io.BytesIO(content)
    stream.name = name
    return yaml.load(stream, _UniqueKeyLoader)


def as_yaml(data: Any) -> str:
    """With one line for each innermost list or mapping."""
    return yaml.dump(data, Dumper=_Dumper, default_flow_style=None, sort_keys=False, width=10**9)


def parse_list(text: str) -> list[Any]:
    """Comma-separated YAML values, as a flag gives them."""
    try:
        return list(yaml.load(f"[{text}]", _UniqueKeyLoader))
    except yaml.YAMLError as error:
        raise WacbenchError(f"cannot read the values {text!r}: {error}") from error


def validated(model: type[Model], data: Any, source: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise WacbenchError(f"{source}: {explained(error)}") from error


def explained(error: ValidationError) -> str:
    problems = []
    for problem in error.errors():
        place = ".".join(str(part) for part in problem["loc"] if part != "[key]")
        message = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{place}: {message}" if place else message)
    return "; ".join(problems)


class _UniqueKeyLoader(yaml.SafeLoader):
    """Of two equal keys, PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value!r} is given twice", key.start_mark
                )
            seen.append(key.value)
        return super().construct_mapping(node, deep)


class _Dumper(yaml.SafeDumper):
    """It quotes the text that our loader would read as a number."""


# YAML 1.1 reads 1e-3 as text.
for _side in (_UniqueKeyLoader, _Dumper):
    _side.add_implicit_resolver(
        "tag:yaml.org,2002:float", re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+$"), list("-+0123456789")
    )
