"""JSON and TOML as people type them: what can have only one meaning is mended, and the rest is refused."""

import json
import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from typing import NoReturn

from foldline.core.errors import FileError, printable

MAX_NESTING = 20
MAX_TOKENS = 200_000  # keys, values and marks of punctuation
MAX_NUMBER_CHARACTERS = 60
MAX_EXPONENT = 400

_STRING = r'"(?:[^"\\\n]|\\.)*+"?|[“”„][^"“”„\n]*+["“”]?'
# The value of a key. In a list, a comma between digits parts two numbers.
_COMMA_VALUE = r"[=:][ \t]*+(?P<digits>[0-9]++(?:,[0-9]++)+)(?=[ \t]*(?:[,}#/\n]|\Z))"
_JSON_TOKEN = re.compile(rf"{_STRING}|(?://|#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|{_COMMA_VALUE}|[\w.+-]+|\S")
_TOML_TOKEN = re.compile(
    r'"""(?s:\\.|.)*?(?:"{3,5}|\Z)|\'\'\'(?s:.*?)(?:\'{3,5}|\Z)'
    rf"|{_STRING}|'[^'\n]*+'?|[‘’][^'‘’\n]*+['‘’]?|#[^\n]*|{_COMMA_VALUE}|[\w.+-]+|\n|\S"
)
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}|.*,.*,.*")
_NOT_FINITE = re.compile(r"[+-]?(?:nan|inf|infinity)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9][0-9_.]*+(?:[eE][+-]?([0-9_]+))?|0[xob]\w+")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")


def read_json(text: str) -> object:
    """Comments and trailing commas are allowed, and a key that is given twice is not."""
    plain, before, before_at = list(text), "", 0
    keys: list[set[str]] = []
    for at, word in _mended(_JSON_TOKEN, text, plain):
        if word.startswith(("//", "/*", "#")):
            plain[at : at + len(word)] = " " * len(word)
            continue
        if word in ("{", "["):
            keys.append(set())
            _require_shallow(len(keys), text, at)
        elif word in ("}", "]") and keys:
            keys.pop()
            if before == ",":
                plain[before_at] = " "
        elif word[0] == ":" and keys:
            if before in keys[-1]:
                _refuse(f"{printable(before[:70])} is given twice", text, before_at, "Keep one.")
            keys[-1].add(before)
        before, before_at = word, at
    try:
        return json.loads("".join(plain), parse_float=Decimal, strict=False)
    except json.JSONDecodeError as error:
        fix = "Keys and text go in straight double quotes, with commas between entries."
        _refuse(f"This is not valid JSON: {error.msg.removesuffix(' at')}", text, error.pos, fix)


def read_toml(text: str) -> object:
    require_shallow_toml(text)
    plain = list(text)
    for _ in _mended(_TOML_TOKEN, text, plain):
        pass
    try:
        return tomllib.loads("".join(plain), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        cause, line, column = (*_TOML_PLACE.split(str(error)), None, None)[:3]
        at = len(text)
        if line and column:
            at = sum(len(row) + 1 for row in text.split("\n")[: int(line) - 1]) + int(column) - 1
        if cause == "Cannot overwrite a value":
            _refuse("This key is given twice", text, at, "Keep one.")
        fix = 'Write key = value, with text and percents in straight quotes, such as "75%".'
        _refuse(f"This is not valid TOML: {printable(str(cause)[:200])}", text, at, fix)


def require_shallow_toml(text: str) -> None:
    """`tomllib` recurses into brackets, and takes quadratic time over a key such as a.b.c..."""
    depth = dots = 0
    for token in _tokens(_TOML_TOKEN, text):
        word = token[0]
        depth = max(0, depth + (word in ("[", "{")) - (word in ("]", "}")))
        if word[0] in "\n,=":
            dots = 0
        elif word[0] not in "\"'#“”„‘’":
            dots += word.count(".")  # each part of a dotted key is a level
        _require_shallow(depth + dots, text, token.start())


def _tokens(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    for count, token in enumerate(pattern.finditer(text)):
        if count == MAX_TOKENS:
            _refuse(f"The file has too many parts: the limit is {MAX_TOKENS:,}", text, token.start())
        yield token


def _mended(pattern: re.Pattern[str], text: str, plain: list[str]) -> Iterator[tuple[int, str]]:
    """Each token as it was meant, also put in `plain`. Its length stays, so errors keep their place."""
    for token in _tokens(pattern, text):
        if (word := _meant(token)) != token[0]:
            plain[token.start() : token.end()] = word
        yield token.start(), word


def _meant(token: re.Match[str]) -> str:
    word, text, at = token[0], token.string, token.start()
    if digits := token["digits"]:
        _check_number(digits.replace(",", "."), text, token.start("digits"))
        if _THOUSANDS.fullmatch(digits):
            cause = f"{digits} is ambiguous: a comma may mark decimals or thousands"
            fix = f"Type {digits.replace(',', '')}, or a dot for decimals."
            _refuse(cause, text, token.start("digits"), fix)
        return word.replace(",", ".")
    if word[0] in "“”„‘’" and len(word) > 1:  # from a word processor
        return word[0].translate(_STRAIGHT) + word[1:-1] + word[-1].translate(_STRAIGHT)
    if word.isascii() and word.lower() in ("true", "false", "null"):
        return word.lower()
    _check_number(word, text, at)
    return word


def _check_number(word: str, text: str, at: int) -> None:
    if _NOT_FINITE.fullmatch(word):
        _refuse(f"{word} is not a finite number", text, at, "Give a number, or leave the key out.")
    if not (number := _NUMBER.match(word)):
        return
    if len(word) > MAX_NUMBER_CHARACTERS:
        _refuse(f"This number is too long: the limit is {MAX_NUMBER_CHARACTERS} characters", text, at)
    if int(f"0{number[1] or 0}".replace("_", "")) > MAX_EXPONENT:
        _refuse(f"This number is too far from 1: the limit of an exponent is {MAX_EXPONENT}", text, at)


def _require_shallow(depth: int, text: str, at: int) -> None:
    if depth > MAX_NESTING:
        _refuse(f"The nesting is deeper than the limit of {MAX_NESTING} levels", text, at)


def _refuse(cause: str, text: str, at: int, fix: str = "") -> NoReturn:
    start = text.rfind("\n", 0, at) + 1
    line = text.count("\n", 0, at) + 1
    raise FileError(
        f"line {line}, column {at - start + 1}: {cause}.",
        text=text[start:].partition("\n")[0],
        at=at - start,
        fix=fix,
    ) from None
