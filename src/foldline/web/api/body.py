"""A request's body: its schema, and the arguments that it gives. Both come from the command's declaration."""

import json
import math
from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StrictBool,
    StrictStr,
    ValidationError,
    create_model,
)

from foldline.commands import Command, Option
from foldline.core.errors import FoldlineError, did_you_mean, quoted

MAX_ITEMS = 100  # of one argument
_EXAMPLE = 'Send one object, such as {"pot": 10, "size": "75%"}.'
_FILE_KEYS = ("file", "path", "db", "out", "plot", "solution")  # which callers try on any command


class ShapeError(FoldlineError):
    """A request that is not the command's arguments by name, whatever their values mean."""


def _as_typed(value: Any) -> Any:
    """A number becomes the text that would be typed for it, so that both read alike."""
    return format(Decimal(repr(value)), "f") if type(value) in (int, float) else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


_Text = Annotated[StrictStr, BeforeValidator(_as_typed, json_schema_input_type=str | float)]
_Texts = Annotated[list[_Text], Field(max_length=MAX_ITEMS)]
_KINDS: dict[type, tuple[Any, str]] = {
    str: (_Text, "text or a number"),
    list: (
        Annotated[_Texts, BeforeValidator(_as_list, json_schema_input_type=_Text | _Texts)],
        f"text, a number, or a list of up to {MAX_ITEMS} of them",
    ),
    # As text, true is no number.
    int: (Annotated[int, BeforeValidator(str, json_schema_input_type=int | str)], "a whole number"),
    bool: (StrictBool, "true or false"),
    dict: (
        dict[str, JsonValue] | Annotated[StrictStr, Field(pattern="#Range0#")],
        "an object with the file's keys, since no request may name a file, or PioSOLVER's tree text",
    ),
}


class Body:
    def __init__(self, command: Command) -> None:
        self._command = command
        self._options = {key: option for option in command.request_options for key in _spellings(option)}
        fields: dict[str, Any] = {option.name: _field(option) for option in command.request_options}
        self._model: type[BaseModel] = create_model(
            command.name, __config__=ConfigDict(extra="forbid", defer_build=True), **fields
        )

    def schema(self) -> dict[str, Any]:
        schema = self._model.model_json_schema()
        schema.pop("$defs", None)  # of any JSON value
        for each in schema["properties"].values():
            each.pop("additionalProperties", None)
        return {"required": [], **schema}

    def read(self, body: bytes) -> dict[str, Any]:
        """The values by the function's names for them. A null is an argument left out."""
        document = _parsed(body)
        if unknown := [key for key in document if key not in self._options]:
            raise self._unknown(unknown[0])
        given = {key: value for key, value in document.items() if value is not None}
        try:
            request = self._model.model_validate(given)
        except ValidationError as error:
            raise self._refusal(error) from None
        return {name: getattr(request, name) for name in request.model_fields_set}

    def _refusal(self, error: ValidationError) -> ShapeError:
        fault = min(error.errors(), key=lambda each: each["type"] == "missing")
        option = self._options[key := str(fault["loc"][0])]
        cause = {
            "missing": f"{key} is missing.",
            "extra": f"{option.key} is given twice, once as {quoted(key)}.",
            "recursion": f"{key} is nested too deeply.",
        }.get(fault["type"].partition("_")[0], f"{key} must be {_kind(option)[1]}.")
        return ShapeError(cause, fix=option.help, argument=option.name)

    def _unknown(self, key: str) -> ShapeError:
        keys = [option.key for option in self._command.request_options]
        known = f"This command takes {', '.join(keys)}."
        if key in _FILE_KEYS or any(key in _spellings(option) for option in self._command.options):
            cause = f"{key} is for the command line: no request may name or change a file."
            return ShapeError(cause, fix=known)
        return ShapeError(
            f"{quoted(key)} is not an argument.", fix=f"{did_you_mean(key, keys)} {known}".strip()
        )


def _spellings(option: Option) -> list[str]:
    return list(dict.fromkeys(filter(None, (option.key, option.key.replace("_", "-"), option.alias))))


def _kind(option: Option) -> tuple[Any, str]:
    return _KINDS[bool if option.is_switch else option.kind]


def _field(option: Option) -> tuple[Any, Any]:
    meaning = option.help + (f" The default is {option.default}." if option.default else "")
    meaning += f" Also called `{option.alias}`." if option.alias else ""
    # A default of None would show in the schema, but the function holds the real one.
    left_out: dict[str, Any] = {} if option.required else {"default_factory": lambda: None}
    names = AliasChoices(*_spellings(option))
    return _kind(option)[0], Field(
        title=option.label, description=meaning, validation_alias=names, **left_out
    )


def _parsed(body: bytes) -> dict[str, Any]:
    try:
        document = json.loads(
            body.strip() or b"{}", object_pairs_hook=_unrepeated, parse_float=_finite, parse_constant=_finite
        )
    except ShapeError:
        raise
    except json.JSONDecodeError as error:
        cause = f"The body is not JSON: {error.msg}."
        raise ShapeError(cause, text=error.doc, at=error.pos, fix=_EXAMPLE, line=error.lineno) from None
    except RecursionError:
        raise ShapeError("The body is nested too deeply.") from None
    except ValueError:
        raise ShapeError("The body is not UTF-8, or holds a number of thousands of digits.") from None
    if not isinstance(document, dict):
        raise ShapeError("The body is not a JSON object.", fix=_EXAMPLE)
    return document


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document:
            raise ShapeError(
                f"{quoted(key)} is given twice.", fix="Give it once. Several sizes go in a list."
            )
        document[key] = value
    return document


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ShapeError("The body holds NaN or an infinite number.", fix="Give a finite number.")
    return number
