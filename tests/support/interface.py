"""The names that a program written against wacbench can use."""

from importlib import import_module
from inspect import Parameter, signature

import typer.main

from wacbench.cli.main import app

MODULES = ("methods", "metrics", "models", "selection", "transport")


def python_names():
    for module in (import_module(f"wacbench.{name}") for name in MODULES):
        for name in module.__all__:
            value, place = getattr(module, name), f"{module.__name__}.{name}"
            members = vars(value) if isinstance(value, type) else ()
            methods = [member for member in members if not member.startswith("_")]
            yield from (
                f"{place}.{method}" for method in methods if callable(getattr(value, method))
            )
            for number, parameter in enumerate(signature(value).parameters.values()):
                position = "" if parameter.kind is Parameter.KEYWORD_ONLY else f"{number}: "
                yield f"{place}({position}{parameter.name})"


def flags(command=None, path="wacbench"):
    command = command or typer.main.get_command(app)
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for name, subcommand in getattr(command, "commands", {}).items():
        if not subcommand.hidden:
            yield from flags(subcommand, f"{path} {name}")


def keys(**models):
    for what, model in models.items():
        yield from (f"{what} key {f.alias or name}" for name, f in model.model_fields.items())
