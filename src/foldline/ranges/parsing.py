"""Range text in every dialect, read from left to right into weights."""

import re
import string
from typing import NamedTuple

import numpy as np

from foldline.core.cards import RANKS, SUIT_LETTERS
from foldline.core.errors import RangeError, did_you_mean, quoted
from foldline.ranges import ranking
from foldline.ranges.combos import ACE, COMBOS, Weights
from foldline.ranges.monker import read_monker
from foldline.ranges.shapes import Shape, and_better, combos_of, shape_of, span
from foldline.ranges.weights import (
    NUMBER,
    format_weight,
    from_fraction,
    from_percent,
    number,
    read_weight_list,
)

MAX_ITEMS = 10_000  # every combo in brackets of its own makes 3,978

# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = SUIT_LETTERS | str.maketrans(
    string.ascii_uppercase + "–—−\ufe0e\ufe0f\ufeff\u200b\"'“”‘’", string.ascii_lowercase + "---" + " " * 10
)
_RANK_OF = {letter: rank for rank, letter in enumerate(RANKS.lower())} | {"10": 8}
_CLOSER = {"(": ")", "[": "]", "{": "}"}

_RANK = r"(?:10|[2-9tjqka])"
_END = r"(?=[\s,;()\[\]{}]|\Z)"
_COMMA_NUMBER = rf"(?:[0-9]{{1,3}},[0-9]{{1,20}}|{NUMBER})"
# In `22,5%` the comma follows a hand, so it is no decimal comma.
_LEADING_NUMBER = rf"(?:(?!{_RANK}{{2}},)[0-9]{{1,3}},[0-9]{{1,20}}|{NUMBER})"

_GAP = re.compile(r"[\s,;]*")
_ITEM_END = re.compile(_END)
_WORD = re.compile(r"[^\s,;]+")
_TAG = re.compile(rf"\[\s*+(/?)\s*(-?{_COMMA_NUMBER})\s*(?:%\s*)?\]")
_WEIGHTED_GROUP = re.compile(rf"(?!{_RANK}{{2}} +\()(-?{_LEADING_NUMBER})(%?) *\(")
_EVERY_HAND = re.compile(r"random|any(?:\s*two)?(?:\s+cards)?|all|atc|xx")
_TOP = re.compile(rf"(?:top\s*)?(?:({_LEADING_NUMBER})\s*(?:%\s*)?-\s*)?({_LEADING_NUMBER})\s*%")
_LABEL = re.compile(rf"\s*+({_LEADING_NUMBER})\s*+%(?: *+[:=](?=\s)|(?=[\s,;])(?! *+[(@]))")
_TWO_CARDS = re.compile(rf"({_RANK})\s*([cdhs])\s*(,\s*)?({_RANK})\s*([cdhs])")
_TWO_RANKS = re.compile(rf"({_RANK})({_RANK})([cdhs]{{2}}|[so]|)")
_ANY_KICKER = re.compile(rf"({_RANK})(?:([cdhs])x([cdhs]?)|x([so]?))")
_PLUS = re.compile(r"\s*\+")
_DASH = re.compile(r"\s*-\s*")
_WEIGHT = re.compile(rf"\s*([:@])\s*(-?{NUMBER})?")
_DECIMALS = re.compile(rf",([0-9]{{1,20}})(?={_END}|%)(?!%?\(|\s*[-+:@cdhs])")
_PERCENT_SIGN = re.compile(r"\s*%")
_DIGITS_OF_A_HAND = re.compile(rf"{_RANK}{{2}}")
_HAND_OR_DECIMAL = re.compile(r"[2-9]{2},[0-9]%")

_Combos = list[int] | slice


class _Group(NamedTuple):
    """An open bracket. `closer` is empty for a weight tag such as `[50]`."""

    opener: str
    closer: str
    at: int
    weight: float | None


def read_hands(text: str) -> tuple[Weights, tuple[str, ...]]:
    """The weights that `text` gives, and warnings. An error has its place, and the caller adds the text."""
    plain = text.translate(_PLAIN)
    if (listed := read_weight_list(plain)) is not None:
        return listed, ()
    return read_monker(plain) or _read_labelled(text, plain) or _Reader(text, plain).read()


def _read_labelled(text: str, plain: str) -> tuple[Weights, tuple[str, ...]] | None:
    """Push/fold charts print a range's size before it. None when no percent comes before other hands."""
    if not (label := _LABEL.match(plain)):
        return None
    rest = _Reader(text, " " * label.end() + plain[label.end() :])
    try:
        weights, warnings = rest.read()
    except RangeError:
        return None
    if not weights.any() or "top" in rest.warnings:
        return None
    percent, size = number(label[1]), 100 * weights.sum() / COMBOS
    last_digit = 10.0 ** min(0, int(percent.as_tuple().exponent))
    named, rest_is = quoted(f"{label[1]}%"), f"the hands after it are {size:.1f}% of all hands"
    # Charts round the decimals, or cut them off.
    if abs(size - float(percent)) <= min(last_digit, 0.5):
        return weights, (f"{named} is read as a label and adds no hands: {rest_is}.", *warnings)
    weights, warnings = _Reader(text, plain).read()
    return weights, (f"{named} adds the best hands, and is not read as a label: {rest_is}.", *warnings)


class _Reader:
    def __init__(self, typed: str, plain: str) -> None:
        self.typed = typed
        self.plain = plain
        self.at = 0
        self.start = 0  # of the item being read
        self.weights = np.zeros(COMBOS)
        self.groups: list[_Group] = []
        self.warnings: dict[str, str] = {}

    def read(self) -> tuple[Weights, tuple[str, ...]]:
        items = 0
        while self._take(_GAP) and self.at < len(self.plain):
            self.start = self.at
            if (items := items + 1) > MAX_ITEMS:
                cause = f"The range has too many hands and brackets: the limit is {MAX_ITEMS:,}."
                raise RangeError(cause, at=self.at, fix="Name each hand once.")
            try:
                if not self._bracket():
                    self._item()
            except RangeError as error:
                error.at = self.start if error.at is None else error.at
                raise
        if self.groups:
            group = self.groups[-1]
            raise RangeError(f"{quoted(group.opener)} is never closed.", at=group.at, fix=_close_it(group))
        return self.weights, tuple(self.warnings.values())

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.plain, self.at)
        if found:
            self.at = found.end()
        return found

    @property
    def _so_far(self) -> str:
        return self.typed[self.start : self.at]

    def _warn(self, kind: str, warning: str) -> None:
        """Once for each kind, or a pasted list would give hundreds."""
        self.warnings.setdefault(kind, f"{quoted(self._so_far)} {warning}")

    def _bracket(self) -> bool:
        character = self.plain[self.at]
        if tag := self._take(_TAG):
            self._tag(from_percent(tag[2]), closing=bool(tag[1]))
        elif group := self._take(_WEIGHTED_GROUP):
            self._open(")", self._share(group[1], percent=bool(group[2])))
        elif character in _CLOSER:
            self.at += 1
            self._open(_CLOSER[character], self._group_weight)
        elif character in _CLOSER.values():
            self.at += 1
            self._close(character, None)
        return self.at > self.start

    def _tag(self, weight: float, *, closing: bool) -> None:
        if closing:
            self._close("", weight)
            return
        if 0 < weight < 0.01:
            self._warn("tag", f"is read as {_percent(weight)}: a weight in brackets is always a percent.")
        self._open("", weight)

    def _open(self, closer: str, weight: float | None) -> None:
        self.groups.append(_Group(self._so_far, closer, self.start, weight))

    def _close(self, closer: str, weight: float | None) -> None:
        if not self.groups:
            raise RangeError(f"{quoted(self._so_far)} closes nothing.", fix="Remove it, or open it first.")
        group = self.groups.pop()
        if closer != group.closer or weight not in (None, group.weight):
            cause = f"{quoted(self._so_far)} does not close {quoted(group.opener)}."
            raise RangeError(cause, fix=_close_it(group))

    @property
    def _group_weight(self) -> float | None:
        return self.groups[-1].weight if self.groups else None

    def _item(self) -> None:
        combos = self._combos()
        weight = self._own_weight(combos)
        if not _ITEM_END.match(self.plain, self.at):
            raise self._unreadable()
        if weight is None:
            weight = 1.0 if self._group_weight is None else self._group_weight
        elif self._group_weight is not None:
            self._warn("nested", "keeps its own weight, not that of the brackets around it.")
        self.weights[combos] = weight

    def _combos(self) -> _Combos:
        if self._take(_EVERY_HAND):
            return slice(None)
        if top := self._take(_TOP):
            return self._top(top[1] or "0", top[2])
        return [combo for shape in self._shapes() for combo in combos_of(shape)]

    def _top(self, first: str, last: str) -> _Combos:
        start, end = sorted(float(number(percent)) / 100 for percent in (first, last))
        if end > 1:
            raise RangeError(f"{quoted(self._so_far)} is more than every hand.", fix="Type 100% or less.")
        if (start, end) == (0, 1):
            return slice(None)
        self._warn("top", f"ranks hands by {ranking.RANKING_NAME}. Other tools may pick other hands.")
        return ranking.between(start, end)

    def _shapes(self) -> list[Shape]:
        if wild := self._take(_ANY_KICKER):
            return self._any_kicker(wild)
        shape = self._shape()
        if self._take(_DASH):
            return span(shape, self._shape())
        if self._take(_PLUS):
            if shape.high == shape.low + 1 and shape.high != ACE:
                connectors = f"{Shape(ACE, ACE - 1, shape.suits)}-{shape}"
                self._warn(
                    "plus", f"is only {shape}: + raises the kicker. For connectors, type {connectors}."
                )
            return and_better(shape)
        if _HAND_OR_DECIMAL.match(self.plain, self.start):
            self._warn("comma", "is read as a hand. For a percent with decimals, type a dot.")
        return [shape]

    def _any_kicker(self, wild: re.Match[str]) -> list[Shape]:
        high = _RANK_OF[wild[1]]
        if not high:
            raise RangeError(f"{quoted(self._so_far)} has no hand: x is a lower card.", fix="Try Ax or Kxs.")
        suits = wild[2] + (wild[3] or "x") if wild[2] else wild[4]
        highs = range(high, ACE + 1) if self._take(_PLUS) else [high]
        return [shape for rank in highs for shape in and_better(Shape(rank, 0, suits))]

    def _shape(self) -> Shape:
        if ranks := self._take(_TWO_RANKS):
            return shape_of(_RANK_OF[ranks[1]], _RANK_OF[ranks[2]], ranks[3])
        cards = self._take(_TWO_CARDS)
        if not cards or (cards[3] and not self._stands_alone()):
            raise self._unreadable()
        return shape_of(_RANK_OF[cards[1]], _RANK_OF[cards[4]], cards[2] + cards[5])

    def _stands_alone(self) -> bool:
        """`Kh, 4h` is one hand only in brackets or as the whole range."""
        in_brackets = bool(self.groups and self.groups[-1].closer)
        return in_brackets or self.plain.strip() == self.plain[self.start : self.at]

    def _own_weight(self, combos: _Combos) -> float | None:
        found = self._take(_WEIGHT)
        if not found:
            return None
        if not found[2]:
            cause = f"{quoted(self._so_far.strip())} needs a weight."
            raise RangeError(cause, at=self.at, fix="Type it as AA:0.5, AA:50% or AA@50.")
        typed = found[2] + self._decimals_after_comma(found[2], combos)
        percent = bool(self._take(_PERCENT_SIGN)) or found[1] == "@"
        try:
            return self._share(typed, percent=percent)
        except RangeError as error:
            error.at = found.start(2)
            raise

    def _decimals_after_comma(self, whole: str, combos: _Combos) -> str:
        """The `,5` of `AA:0,5`. In `AA:1,55` the comma comes before a hand."""
        found = _DECIMALS.match(self.plain, self.at)
        if not found or not whole.lstrip("-").isdigit():
            return ""
        may_be_top = self.plain.startswith("%", found.end())
        may_be_hand = _DIGITS_OF_A_HAND.fullmatch(found[1]) and not may_be_top
        if may_be_hand and whole != "0":
            return ""
        # A weight of zero has a use only in taking out hands that are already in.
        if may_be_hand and self.weights[combos].any():
            self._warn("zero", f"is taken out, and {found[1]} is a hand. For a weight, type 0.{found[1]}.")
            return ""
        self.at = found.end()
        if may_be_hand:
            self._warn("decimal", f"has weight 0.{found[1]}. For the hand {found[1]}, put a space before it.")
        if may_be_top:
            self._warn("decimal", f"has weight {whole}.{found[1]}%. A space after the comma parts two items.")
        return found[0]

    def _share(self, typed: str, *, percent: bool) -> float:
        fraction = None if percent else from_fraction(typed)
        if fraction is not None:
            return fraction
        weight = from_percent(typed)
        if not percent:
            self._warn("percent", f"is read as {_percent(weight)}: a weight above 1 is a percent.")
        return weight

    def _unreadable(self) -> RangeError:
        word = _WORD.match(self.typed, self.start)
        typed = word[0] if word else self._so_far
        fix = did_you_mean(typed, ["random"]) or (
            "Type hands as QQ+, A5s-A2s, KQo, AhKh, JJ:0.5 or 15%, and classes as top pair+ or 15% & draw."
        )
        return RangeError(f"{quoted(typed)} is not a hand or a group of hands.", fix=fix)


def _percent(weight: float) -> str:
    return f"{format_weight(weight, percent=True)}%"


def _close_it(group: _Group) -> str:
    return f"End it with {group.closer or '[/' + format_weight(group.weight or 0.0, percent=True) + ']'}."
