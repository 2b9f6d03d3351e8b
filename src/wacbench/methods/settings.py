"""Types for the estimators' settings, which carry scikit-learn's constraints."""

from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from sklearn.utils._param_validation import Interval, StrOptions, validate_parameter_constraints

Count = Annotated[int, Interval(Integral, 1, None, closed="left")]
Steps = Annotated[int, Interval(Integral, 0, None, closed="left")]
Positive = Annotated[float, Interval(Real, 0, None, closed="neither")]
Share = Annotated[float, Interval(Real, 0, 1, closed="both")]
Widths = tuple[Count, ...]
ImageShape = tuple[Count, Count]


def check_settings(estimator: Any) -> None:
    for name, hint in get_type_hints(type(estimator), include_extras=True).items():
        if name in vars(estimator) and (constraints := _constraints(hint)):
            value = getattr(estimator, name)
            checks = [(name, constraints, value)]
            if isinstance(value, tuple | list):
                checks += [(f"{name}[{i}]", _constraints(Count), v) for i, v in enumerate(value)]
            for label, allowed, given in checks:
                owner = type(estimator).__name__
                validate_parameter_constraints({label: allowed}, {label: given}, owner)


def _constraints(hint: Any) -> list[Any]:
    """Empty for a type that is not one of these."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return [limit for limit in arguments[1:] if isinstance(limit, Interval)]
    if origin is Literal and all(isinstance(option, str) for option in arguments):
        return [StrOptions(set(arguments))]
    if hint in (Widths, ImageShape):
        return [tuple, list]
    if origin in (Union, UnionType):
        options = [[None] if option is NoneType else _constraints(option) for option in arguments]
        return [limit for limits in options for limit in limits] if all(options) else []
    return ["boolean", Interval(Integral, 0, 1, closed="both")] if hint is bool else []
