"""A JSON or TOML file that a user wrote, and one clear message for whatever is wrong in it."""

import json
import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from foldline.core.errors import FileError, FoldlineError, concerning, did_you_mean, printable, quoted
from foldline.core.files import PathLike, read_text

MAX_NESTING = 20
MAX_NUMBER_CHARACTERS = 60
MAX_EXPONENT = 400

_JSON_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|(?://|#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|[\w.+-]+|\S')
_TOML_TOKEN = re.compile(
    r'"""(?s:\\.|.)*?(?:"{3,5}|\Z)|\'\'\'(?s:.*?)(?:\'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*\'?'
    r"|#[^\n]*|[\w.+-]+|\n|\S"
)
_NOT_FINITE = re.compile(r"[+-]?(?:nan|inf|infinity)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9][0-9_.]*+(?:[eE][+-]?([0-9_]+))?|0[xob]\w+")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_TOML_START = re.compile(r"""(?:\s|#[^\n]*+)*+(?:\[\[?[a-zA-Z]|[\w."' -]++=)""")
_EXPECTED = {
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "dict_type": "a table of keys and values",
    "model_type": "a table of keys and values",
    "list_type": "a list",
    "tuple_type": "a list",
}


class Keys(BaseModel):
    """A table of a document. Keys may be in any letter case, and a null is the same as no key."""

    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> object:
        if not isinstance(table, Mapping):
            return table
        names = {_bare(name): name for name in cls.model_fields}
        found: dict[str, object] = {}
        for key, value in table.items():
            name = names.get(_bare(str(key)))
            if name is None:
                fix = (
                    did_you_mean(str(key), cls.model_fields) or f"The keys are {', '.join(cls.model_fields)}."
                )
                raise FileError(f"{quoted(str(key))} is not a key here.", fix=fix)
            if name in found:
                raise FileError(f"{name} is given twice.", fix="Keep one of them.")
            found[name] = value
        return {name: value for name, value in found.items() if value is not None}


_Model = TypeVar("_Model", bound=BaseModel)


def read_document(path: PathLike) -> dict[str, Any]:
    """The file's table of keys. Numbers with a fraction are exact `Decimal`s."""
    text = read_text(path)
    with concerning(printable(str(path))):
        return parse_document(text, Path(path).suffix)


def parse_document(text: str, suffix: str = "") -> dict[str, Any]:
    """JSON or TOML, as the text begins. `suffix` decides only when it begins like neither."""
    text = text.replace("\u00a0", " ").rstrip("\x1a\0 \t\n")  # from a web page, and from DOS
    if not text:
        raise FileError("The file is empty.")
    is_json = text.lstrip().startswith("{") or (suffix.lower() == ".json" and not _TOML_START.match(text))
    document = _read_json(text) if is_json else _read_toml(text)
    if not isinstance(document, dict):
        raise FileError("The file must hold one table of keys and values.", fix='Write it as {"key": value}.')
    return document


def validated(model: type[_Model], document: object) -> _Model:
    """The document as `model`, or an error about its first fault that names the key."""
    try:
        return model.model_validate(document)
    except ValidationError as failure:
        fault = failure.errors()[0]
    place = "".join(f", item {part + 1}" if isinstance(part, int) else f".{part}" for part in fault["loc"])
    place = printable(place.lstrip(".")[:200])
    if fault["type"] == "missing":
        raise FileError(f"{place} is missing.", fix="Add that key.")
    error = fault.get("ctx", {}).get("error")
    if not isinstance(error, FoldlineError):
        wanted = _EXPECTED.get(fault["type"])
        cause = f"Expected {wanted}" if wanted else fault["msg"]
        error = FileError(f"{cause}, not {described(fault['input'])}.")
    error.cause = f"{place}: {error.cause}" if place else error.cause
    raise error


def described(value: object) -> str:
    """A value of a document, in the words of whoever wrote it."""
    if isinstance(value, Mapping | list | tuple):
        return "a table" if isinstance(value, Mapping) else "a list"
    return json.dumps(value) if value is None or isinstance(value, bool) else quoted(str(value))


def _bare(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.lower())


def _read_json(text: str) -> object:
    try:
        return json.loads(_plain_json(text), parse_float=Decimal, strict=False)
    except json.JSONDecodeError as error:
        fix = "Keys and text go in straight double quotes, with commas between entries."
        _refuse(f"This is not valid JSON: {error.msg.removesuffix(' at')}", text, error.pos, fix)


def _plain_json(text: str) -> str:
    """Check what `json` lets pass, and blank out comments and trailing commas, which it does not."""
    plain, before = list(text), None
    keys: list[set[str]] = []
    for token in _JSON_TOKEN.finditer(text):
        word = token[0]
        if word.startswith(("//", "/*", "#")):
            plain[token.start() : token.end()] = " " * len(word)
            continue
        if word in ("{", "["):
            keys.append(set())
        elif word in ("}", "]") and keys and before:
            keys.pop()
            if before[0] == ",":
                plain[before.start()] = " "
        elif word == ":" and keys and before:
            if before[0] in keys[-1]:
                _refuse(f"{printable(before[0][:70])} is given twice", text, before.start(), "Keep one.")
            keys[-1].add(before[0])
        _check_token(token, len(keys))
        before = token
    return "".join(plain)


def _read_toml(text: str) -> object:
    depth = dots = 0
    for token in _TOML_TOKEN.finditer(text):
        word = token[0]
        depth = max(0, depth + (word in ("[", "{")) - (word in ("]", "}")))
        if word in ("\n", ",", "="):
            dots = 0
        elif word[0] not in "\"'#":
            dots += word.count(".")  # each part of a dotted key is a level
        _check_token(token, depth + dots)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        cause, line, column = (*_TOML_PLACE.split(str(error)), None, None)[:3]
        at = len(text)
        if line and column:
            at = sum(len(row) + 1 for row in text.split("\n")[: int(line) - 1]) + int(column) - 1
        if cause == "Cannot overwrite a value":
            _refuse("This key is given twice", text, at, "Keep one.")
        fix = 'Write key = value, with text and percents in straight quotes, such as "75%".'
        _refuse(f"This is not valid TOML: {printable(str(cause)[:200])}", text, at, fix)


def _check_token(token: re.Match[str], depth: int) -> None:
    word, text, at = token[0], token.string, token.start()
    if depth > MAX_NESTING:
        _refuse(f"The nesting is deeper than the limit of {MAX_NESTING} levels", text, at)
    if _NOT_FINITE.fullmatch(word):
        _refuse(f"{word} is not a finite number", text, at, "Give a number, or leave the key out.")
    number = _NUMBER.match(word)
    if number and (
        len(word) > MAX_NUMBER_CHARACTERS or int(f"0{number[1] or 0}".replace("_", "")) > MAX_EXPONENT
    ):
        _refuse("This number is too long or too far from 1", text, at)


def _refuse(cause: str, text: str, at: int, fix: str = "") -> NoReturn:
    start = text.rfind("\n", 0, at) + 1
    line = text.count("\n", 0, at) + 1
    raise FileError(
        f"line {line}, column {at - start + 1}: {cause}.",
        text=text[start:].partition("\n")[0],
        at=at - start,
        fix=fix,
    ) from None
