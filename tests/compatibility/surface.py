"""All that a program can rely on, as a set of (place, name) pairs that is read from the code."""

import dataclasses
import inspect
import re
import sys
import typing
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import typer
from fastapi import FastAPI
from nicegui import Client

import foldline
from foldline.cli.app import application
from foldline.core.results import HIDDEN, MERGED
from foldline.web import api

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"
CALLED_DIRECTLY = ("Rake", "Range", "Drill")


@cache
def _quoted():
    """The classes that the source names in quotes, so that it loads quickly. The first of a name wins."""
    return {
        name: value
        for home, module in reversed(list(sys.modules.items()))
        if home.startswith("foldline.")
        for name, value in vars(module).items()
        if getattr(value, "__module__", "") == home
    }


def surface():
    for module in walk_packages(foldline.__path__, "foldline."):
        if module.name != "foldline.__main__":
            import_module(module.name)
    return {*_python(), *_commands(), *_routes()}


def read_pins(path):
    lines = (line.partition(" :: ") for line in path.read_text(encoding="utf-8").splitlines())
    return {(place, name) for place, _, names in lines for name in names.split()}


def write_pins(path, pins):
    places = {}
    for place, name in sorted(pins):
        places.setdefault(place, []).append(name)
    text = "".join(f"{place} :: {' '.join(names)}\n" for place, names in places.items())
    path.write_text(text, encoding="utf-8")


def _python():
    for name in foldline.__all__:
        export = getattr(foldline, name)
        yield "foldline", name
        if inspect.isfunction(export):
            yield from _function(name, export)
        elif issubclass(export, Exception):
            yield from ((f"{name} is a", base.__name__) for base in export.__mro__[1:-3])
        elif name in CALLED_DIRECTLY:
            yield from _arguments(name, export)
    for name, members in _classes_in_the_manual().items():
        owner = _quoted()[name]
        for member in members:
            if hasattr(owner, member) or member in getattr(owner, "__annotations__", ()):
                yield name, member
            if inspect.isroutine(method := getattr(owner, member, None)):
                yield from _function(f"{name}.{member}", method)


def _classes_in_the_manual():
    table = MANUAL.read_text(encoding="utf-8").partition("## Classes")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", table, re.MULTILINE)
    return {name: re.findall(r"`(\w+)`", members) for name, members in rows}


def _function(name, function):
    yield from _arguments(name, function)
    returned = inspect.signature(function).return_annotation
    if isinstance(returned, str):
        returned = eval(returned, inspect.unwrap(function).__globals__, _quoted())
    yield from _keys(f"{name}()", returned)


def _arguments(name, function):
    """`1:board=''` is the second by position, with its default. A `!` marks one that must be given."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    parameters = [each for each in parameters if not each.name.startswith("_")]
    for number, each in enumerate(parameters):
        place = {each.KEYWORD_ONLY: "", each.VAR_POSITIONAL: "*"}.get(each.kind, f"{number}:")
        default = "!" if each.default is each.empty else f"={each.default!r}".replace(" ", "")
        yield f"{name}() takes", f"{place}{each.name}{'' if place == '*' else default}"


def _keys(place, hint):
    """A result's fields are its JSON keys too, so this pins both."""
    if not dataclasses.is_dataclass(hint):
        for part in typing.get_args(hint):
            yield from _keys(place, part)
    elif hint.__str__ is object.__str__ and hint.__name__ not in ("Profile", "Wager", "Rake"):
        hints = typing.get_type_hints(hint, localns=_quoted())
        for field in dataclasses.fields(hint):
            if field.metadata == MERGED:
                yield from _keys(place, hints[field.name])
            elif field.metadata != HIDDEN or field.name == "solution":
                yield place, field.name
                yield from _keys(f"{place}.{field.name}", hints[field.name])


def _commands():
    group = typer.main.get_command(application())
    for place, command in {"": group, **group.commands}.items():
        yield from (("$ foldline", name) for name in getattr(command, "commands", ()))
        for number, each in enumerate(command.params):
            names = each.opts if each.param_type_name == "option" else [f"argument-{number}"]
            marks = ("" if getattr(each, "is_flag", True) else "=") + ("!" if each.required else "")
            yield from ((f"$ foldline {place}".strip(), name + marks) for name in names)


def _routes():
    server = FastAPI()
    api.add_to(server)
    for path, methods in server.openapi()["paths"].items():
        schema = methods["post"]["requestBody"]["content"]["application/json"]["schema"]
        for name, described in schema["properties"].items():
            yield f"POST {path}", name + ("!" if name in schema["required"] else "")
            for alias in re.findall(r"Also called `(\w+)`", described["description"]):
                yield f"POST {path}", alias
    yield from (("GET", path) for path in Client.page_routes.values())
