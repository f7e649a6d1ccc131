"""A JSON or TOML file that a user wrote, and one clear message for whatever is wrong in it."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from foldline.core.errors import FileError, FoldlineError, concerning, did_you_mean, printable, quoted
from foldline.core.files import MAX_TEXT_BYTES, PathLike, read_text, unwrapped
from foldline.core.messages import Key, Message
from foldline.core.syntax import read_json, read_toml

MAX_FORMULA_TEXT = 100_000  # characters in all: a formula takes far longer to parse than to read

_JSON_START = re.compile(r"(?:\s|(?://|#)[^\n]*+)*+\{")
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
        names = {bare_key(name): name for name in cls.model_fields}
        found: dict[str, object] = {}
        for key, value in table.items():
            name = names.get(bare_key(str(key)))
            if name is None:
                fix = (
                    did_you_mean(str(key), cls.model_fields) or f"The keys are {', '.join(cls.model_fields)}."
                )
                with under(str(key)):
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
    text = unwrapped(text).rstrip()
    if len(text) > MAX_TEXT_BYTES:
        raise FileError(f"The text is too long: the limit is {MAX_TEXT_BYTES:,} characters.")
    if not text:
        raise FileError("The file is empty.")
    is_json = _JSON_START.match(text) or (suffix.lower() == ".json" and not _TOML_START.match(text))
    try:
        document = read_json(text) if is_json else read_toml(text)
    except RecursionError:
        raise FileError("The nesting of lists and tables is too deep to read.") from None
    if not isinstance(document, dict):
        raise FileError("The file must hold one table of keys and values.", fix='Write it as {"key": value}.')
    return document


def validated(model: type[_Model], document: object) -> _Model:
    """The document as `model`, or an error about its first fault that names the key."""
    try:
        return model.model_validate(document)
    except ValidationError as failure:
        fault = failure.errors()[0]
    place = Key(tuple(step if isinstance(step, int) else printable(step[:200]) for step in fault["loc"]))
    error = fault.get("ctx", {}).get("error")
    with under(*place.path):
        if fault["type"] == "missing":
            raise FileError(Message(place, " is missing."), fix="Add that key.")
        if not isinstance(error, FoldlineError):
            wanted = _EXPECTED.get(fault["type"])
            cause = f"Expected {wanted}" if wanted else fault["msg"]
            error = FileError(f"{cause}, not {described(fault['input'])}.")
        error.cause = Message(place, ": ", error.cause) if place.path else error.cause
        raise error


@contextmanager
def under(*path: str | int) -> Iterator[None]:
    """An error raised inside is about this part of a document: its `key` starts with `path`."""
    try:
        yield
    except FoldlineError as error:
        error.argument, error.key = "", (*path, *error.key)
        raise


def require_few_formulas(*parts: object) -> None:
    """Refuse the parts of a document that hold its formulas, if their text would be slow to parse."""
    waiting, characters = list(parts), 0
    while waiting:
        if isinstance(part := waiting.pop(), Mapping | list | tuple):
            waiting += part.values() if isinstance(part, Mapping) else part
        else:
            characters += len(part) if isinstance(part, str) else 1
    if characters > MAX_FORMULA_TEXT:
        raise FileError(f"The formulas are too long: the limit is {MAX_FORMULA_TEXT:,} characters in all.")


def described(value: object) -> str:
    """A value of a document, in the words of whoever wrote it."""
    if isinstance(value, Mapping | list | tuple):
        return "a table" if isinstance(value, Mapping) else "a list"
    return json.dumps(value) if value is None or isinstance(value, bool) else quoted(str(value))


def bare_key(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.lower())
