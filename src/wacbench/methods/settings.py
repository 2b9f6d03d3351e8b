"""Types for the estimators' settings, which carry their valid ranges."""

import math
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

Count = Annotated[int, "a whole number of at least 1", lambda value: value >= 1]
Steps = Annotated[int, "a whole number of at least 0", lambda value: value >= 0]
Positive = Annotated[float, "a number above 0", lambda value: 0 < value < math.inf]
Share = Annotated[float, "a number from 0 to 1", lambda value: 0 <= value <= 1]
Widths = tuple[Count, ...]
ImageShape = tuple[Count, Count]


def check_settings(estimator: Any) -> None:
    hints = get_type_hints(type(estimator), include_extras=True)
    for name, value in estimator.get_params().items():
        if name in hints and (expected := _unmet(hints[name], value)):
            raise ValueError(f"{name} must be {expected}, not {value!r}")


def _unmet(hint: Any, value: Any) -> str | None:
    """What `hint` asks for, in words, if `value` is not that."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        kind, words, in_range = arguments
        number = isinstance(value, Integral if kind is int else Real)
        return None if number and not isinstance(value, bool) and in_range(value) else str(words)
    if origin is Literal:
        return None if value in arguments else f"one of {', '.join(map(repr, arguments))}"
    if origin is tuple:
        valid = isinstance(value, tuple | list) and not any(_unmet(Count, v) for v in value)
        if arguments[-1] is not Ellipsis:
            return None if valid and len(value) == len(arguments) else "a height and a width"
        return None if valid else "a list of layer widths"
    if origin in (Union, UnionType) and NoneType in arguments:
        return None if value is None else _unmet(arguments[0], value)
    if hint is bool:
        return None if value in (True, False) else "true or false"
    return None
