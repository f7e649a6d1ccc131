"""Stakes as people type them, and as the store spells them."""

import re
from collections.abc import Collection
from decimal import Decimal

TOURNAMENT = "tournament"
# Its commas part no values. One before three digits could mark thousands, so it does not match.
WITH_DECIMAL_COMMAS = re.compile(r"[^0-9,]*[0-9]+,[0-9]{1,2}[^0-9,]*/[^0-9,]*[0-9]+(,[0-9]{1,2})?[^0-9,]*")

_SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP"}
_SYMBOL = re.compile(f"[{''.join(_SYMBOLS)}]")
_NUMBER = r"([0-9]*[.,]?[0-9]+)"
_BLINDS = re.compile(rf"{_NUMBER}/{_NUMBER}([A-Z]*)")
_BUY_IN = re.compile(rf"(?:NL{_NUMBER}|{_NUMBER}NL)([A-Z]{{3}})?")
_BUY_IN_BB = 100


def parts_of(stored: str) -> tuple[Decimal, Decimal, str]:
    """The blinds and the currency of a cash game."""
    blinds, _, currency = stored.partition(" ")
    sb, bb = map(Decimal, blinds.split("/"))
    return sb, bb, currency


def stakes_meant(typed: str, stored: Collection[str]) -> list[str]:
    """Those of `stored` that it can mean: in every currency, unless it names one or is itself stored."""
    if exact := [each for each in stored if each.lower() == typed.lower()]:
        return exact
    plain = "".join(_SYMBOL.sub("", typed).upper().split())
    if found := _BLINDS.fullmatch(plain):
        sb, bb = _number(found[1]), _number(found[2])
    elif found := _BUY_IN.fullmatch(plain):
        sb, bb = None, _number(found[1] or found[2]) / _BUY_IN_BB
    else:
        return []
    currency = found[3] or next((code for symbol, code in _SYMBOLS.items() if symbol in typed), None)
    games = {each: parts_of(each) for each in stored if each != TOURNAMENT}
    return [
        each
        for each, (small, big, paid_in) in games.items()
        if big == bb and sb in (None, small) and currency in (None, paid_in)
    ]


def _number(text: str) -> Decimal:
    return Decimal(text.replace(",", "."))
