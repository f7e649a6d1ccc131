"""JSON and TOML as people type them. No library reads `#` in JSON, curly quotes, `TRUE` or `0,4`."""

import json
import re
from decimal import Decimal
from typing import NoReturn

import tomli

from foldline.core.errors import FileError, printable, quoted

MAX_TOKENS = 200_000  # keys, values and comments
MAX_NUMBER_CHARACTERS = 60
MAX_EXPONENT = 400
MAX_KEY_DOTS = 20  # TOML takes quadratic time over a key such as a.b.c...

_STRING = r'"(?:[^"\\\n]|\\.)*+"?|[“”„][^"“”„\n]*+["“”]?'
_TOML_STRING = rf"{_STRING}|'[^'\n]*+'?|[‘’][^'‘’\n]*+['‘’]?"
_COMMENT = r"(?://|#)[^\n]*+|/\*(?>(?s:.*?)(?:\*/|\Z))"
# The value of a key. In a list, a comma between digits parts two numbers.
_COMMA_VALUE = r"[=:][ \t]*+(?P<digits>[0-9]++(?:,[0-9]++)+)(?=[ \t]*(?:[,}#/\n]|\Z))"
_TRAILING_COMMA = rf",(?=(?:\s|{_COMMENT})*+[\]}}])"
_DEEP_KEY = rf"(?:\.[ \t]*+(?>[\w-]+|{_TOML_STRING})[ \t]*+){{{MAX_KEY_DOTS + 1}}}"
_WORD = r"[\w+-]++(?:\.[0-9][\w+-]*+(?![ \t]*\.))?"
_JSON_TOKEN = re.compile(rf"{_STRING}|(?P<blank>{_COMMENT}|{_TRAILING_COMMA})|{_COMMA_VALUE}|{_WORD}")
_TOML_TOKEN = re.compile(
    r'"""(?s:\\.|.)*?(?:"{3,5}|\Z)|\'\'\'(?s:.*?)(?:\'{3,5}|\Z)'
    rf"|{_TOML_STRING}|#[^\n]*|(?P<deep>{_DEEP_KEY})|{_COMMA_VALUE}|{_WORD}"
)
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}|.*,.*,.*")
_NOT_FINITE = re.compile(r"[+-]?(?:nan|inf|infinity)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9][0-9_.]*+(?:[eE][+-]?([0-9_]+))?|0[xob]\w+")


def read_json(text: str) -> object:
    """Comments and trailing commas are allowed. JSON5 libraries round numbers, or take seconds a megabyte."""
    plain = _mended(_JSON_TOKEN, text)
    try:
        return json.loads(plain, parse_float=Decimal, strict=False, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        fix = "Keys and text go in straight double quotes, with commas between entries."
        _refuse(f"This is not valid JSON ({error.msg})", text, error.pos, fix)


def read_toml(text: str) -> object:
    """`tomli` is the source of `tomllib`, whose errors have no position before Python 3.14."""
    try:
        return tomli.loads(_mended(_TOML_TOKEN, text), parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        fix = 'Write each key = value once, with text and percents in straight quotes, such as "75%".'
        _refuse(f"This is not valid TOML ({printable(error.msg[:200])})", text, error.pos, fix)


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise FileError(f"{quoted(key)} is given twice.", fix="Keep one.")
        table[key] = value
    return table


def _mended(token: re.Pattern[str], text: str) -> str:
    plain, count = token.subn(_meant, text, MAX_TOKENS + 1)
    if count > MAX_TOKENS:
        raise FileError(f"The file has too many keys, values and comments: the limit is {MAX_TOKENS:,}.")
    return plain


def _meant(token: re.Match[str]) -> str:
    """The token as it was meant. Its length stays, so errors keep their place."""
    word, text, at = token[0], token.string, token.start()
    if token.lastgroup == "blank":
        return " " * len(word)
    if token.lastgroup == "deep":
        _refuse(f"The nesting of this key is too deep: the limit is {MAX_KEY_DOTS} dots", text, at)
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


def _refuse(cause: str, text: str, at: int, fix: str = "") -> NoReturn:
    start, line = text.rfind("\n", 0, at) + 1, text.count("\n", 0, at) + 1
    cause = f"line {line}, column {at - start + 1}: {cause}."
    raise FileError(cause, text=text[start:].partition("\n")[0], at=at - start, fix=fix, line=line) from None
