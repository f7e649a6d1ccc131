"""Text to tokens. This is done by hand because the meaning of a comma depends on the bracket around it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from foldline.core.amounts import CURRENCY_SIGNS, parse_amount
from foldline.core.errors import AmountError, FormulaError, did_you_mean, quoted
from foldline.formula.names import IN_BLINDS, UNITS, canonical

MAX_CHARACTERS = 2000
MAX_NESTING = 50
FUNCTIONS = {"min": "min(a,b)", "max": "max(a,b)", "round": "round(a,step)", "if": "if(test,a,b)"}

_LOOK_ALIKES = str.maketrans("хХ×−", "xx*-")
_KEYWORDS = ("x", "bb", "allin", "geo", "not", "and", "or")
_KINDS = {
    **{word: word.upper() for word in _KEYWORDS},
    **dict.fromkeys(FUNCTIONS, "FUNCTION"),
    **dict.fromkeys(("<", "<=", ">", ">=", "=", "<>"), "COMPARE"),
    "+": "PLUS",
    "-": "MINUS",
    "*": "SCALE",
    "/": "SCALE",
    "^": "POWER",
    "#": "HASH",
    "(": "OPEN",
    ")": "CLOSE",
    ",": "COMMA",
}
_SYNONYMS = {"==": "=", "!=": "<>"}
_WORD = re.compile(r"[pP]%|[A-Za-z_]+|[<>=!]=|<>|\[[^\[\]]*\]|\S")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_SPLIT_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},0[0-9]{2}(?![0-9])")


def _number_pattern(decimal_marks: str) -> re.Pattern[str]:
    whole = r"(?:[1-9][0-9]{0,2}(?:\s[0-9]{3})+(?![0-9])|[0-9]+)"
    digits = rf"{whole}(?:[{decimal_marks}][0-9]+|\.)?|\.[0-9]+"
    sign = f"[{CURRENCY_SIGNS}]"
    return re.compile(rf"(?:{sign}\s*)?({digits})(?:\s*[kK](?![A-Za-z_]))?(?:\s*{sign})?")


_NUMBER, _ARGUMENT = _number_pattern(".,"), _number_pattern(".")


class Token(NamedTuple):
    kind: str
    word: str  # the canonical spelling; for a number, its plain digits
    start: int
    end: int


def tokenise(typed: str) -> Iterator[Token]:
    if len(typed) > MAX_CHARACTERS:
        raise FormulaError(
            f"The formula is too long: the limit is {MAX_CHARACTERS:,} characters.", at=MAX_CHARACTERS
        )
    text = typed.translate(_LOOK_ALIKES)
    brackets: list[tuple[int, bool]] = []  # where each open bracket is, and whether it holds arguments
    token = Token("", "", 0, 0)
    while found := _WORD.search(text, token.end):
        previous, in_function = token.kind, bool(brackets) and brackets[-1][1]
        number = (_ARGUMENT if in_function else _NUMBER).match(text, found.start())
        token = _number(number, in_function) if number else _word(found, previous)
        if token.kind == "OPEN":
            brackets.append((token.start, previous in ("FUNCTION", "GEO")))
            if len(brackets) > MAX_NESTING:
                raise too_deep(token.start)
        elif token.kind == "CLOSE":
            if not brackets:
                raise FormulaError("This bracket closes nothing.", at=token.start, fix="Remove it.")
            brackets.pop()
        yield token
    if brackets:
        raise FormulaError("This bracket is never closed.", at=brackets[-1][0], fix="Add a ')'.")


def too_deep(at: int) -> FormulaError:
    return FormulaError(f"The formula is nested too deeply: the limit is {MAX_NESTING} levels.", at=at)


def _number(found: re.Match[str], in_function: bool) -> Token:
    # Between arguments `1,500` is two numbers, but nobody writes a second argument as `000`.
    if unclear := (_SPLIT_THOUSANDS if in_function else _THOUSANDS).match(found.string, found.start(1)):
        digits = unclear[0]
        fraction = f", or {Decimal(digits.replace(',', '.')).normalize():f}" if digits.count(",") == 1 else ""
        raise FormulaError(
            f"{quoted(digits)} is ambiguous in a formula: a comma may mark decimals or thousands.",
            at=unclear.start(),
            fix=f"Type {digits.replace(',', '')}{fraction}.",
        )
    try:
        return Token("NUMBER", str(parse_amount(found[0], "The number")), *found.span())
    except AmountError as error:
        raise FormulaError(error.cause, at=found.start(), fix=error.fix) from None


def _word(found: re.Match[str], previous: str) -> Token:
    typed = found[0]
    word = _SYNONYMS.get(typed, typed.lower())
    if word == "%" and previous == "NUMBER":
        return Token("PERCENT", word, *found.span())
    if word in _KINDS:
        return Token(_KINDS[word], word, *found.span())
    if word.startswith("[") and word.endswith("]"):
        tag = typed[1:-1].strip()
        name = _variable(tag.removeprefix("!"), found.start(), ())
        return Token("NEGATED" if tag.startswith("!") else "NAME", name, *found.span())
    if word in ("%", ":", "p%") or (word.isascii() and word.isidentifier()):
        return Token("NAME", _variable(typed, found.start(), (*FUNCTIONS, *_KEYWORDS)), *found.span())
    fix = "Close the tag, as in [spr]." if word == "[" else "Remove it. Names are in Latin letters."
    raise FormulaError(f"Unexpected character {typed!r}.", at=found.start(), fix=fix)


def _variable(typed: str, at: int, other_words: tuple[str, ...]) -> str:
    if name := canonical(typed):
        return name
    fix = did_you_mean(typed, (*UNITS, *IN_BLINDS, *other_words))
    raise FormulaError(
        f"Unknown name {quoted(typed)}.", at=at, fix=fix or "Sizes look like 75%, 2.5x, 3bb, pot/2 or allin."
    )
