"""Reads the part of a line before the colon."""

import re
from decimal import Decimal

from foldline.core.amounts import CURRENCY_SIGNS, SMALLEST_AMOUNT, ZERO, parse_amount, tidy
from foldline.core.errors import LineError, did_you_mean, quoted
from foldline.odds import NO_RAKE, Rake
from foldline.odds.icm import parse_prizes, parse_stacks
from foldline.table.carets import caret_at
from foldline.table.seats import SEAT_PATTERN, find_seat, seat_names
from foldline.table.setup import DEFAULT_STACK_BB, Extra, Posting, Setup

_FLAGS = re.IGNORECASE
_SIGN = f"[{CURRENCY_SIGNS}]"
_MONEY = re.compile(
    rf"(?P<number>{_SIGN}?\s?[.,]?[0-9]+(?:[.,'\u00a0\u202f][0-9]+)*)"
    r"(?P<groups>(?:[ ][0-9]{3}(?![0-9]|\s*bb(?![a-z]|\s*=)))+(?:[.,][0-9]+)?)?",
    _FLAGS,
)
_SCALE = re.compile(rf"(?:[km](?![a-z]))?(?:\s?{_SIGN}(?![0-9]))?", _FLAGS)
_IN_BLINDS = re.compile(r"\s*bbs?(?![a-z]|\s*=)", _FLAGS)
_LOOSE_BB = re.compile(r"\s+bb\s+ante", _FLAGS)
_GAP = re.compile(r"[\s,;]*")
_SEATS = re.compile(r"([0-9]{1,3})[ -]?max|hu\b|heads[ -]?up", _FLAGS)
_SLASH = re.compile(r"\s*/\s*")
_OPTION = re.compile(
    r"(bb[ _-]?ante|ante|bomb(?:[ _-]?pot)?|straddle|chip|rake|post|dead|house|loose|nfnd|prizes|others)"
    r"(?![a-z])\s*(?:=\s*)?",
    _FLAGS,
)
_OWN_STACK = re.compile(r"([a-z]+\+?[0-9]?)\s*=\s*", _FLAGS)
_OWN_POST = re.compile(rf"({SEAT_PATTERN})(?![a-z])\s*(?:=\s*)?", _FLAGS)
_EMPTY = re.compile(r"empty(?![a-z])", _FLAGS)
_RATE = re.compile(r"[0-9]*[.,]?[0-9]+(?:\s*%)?")
_CAP = re.compile(r"[\s,]*cap\s*(?:=\s*)?", _FLAGS)
_LISTED = rf"-?{_SIGN}?[0-9](?:[0-9.,']*[0-9])?(?:bb|[km](?![a-z]))?(?: ?%|{_SIGN})?"
# Slashes end a list at the first space. Without them it takes every number that follows.
_LIST = re.compile(rf"{_LISTED}(?:(?:\s*/\s*{_LISTED})+|(?:[\s,]+{_LISTED})*)", _FLAGS)
_EVERYONE = "the stack"
_WORDS = (
    "ante",
    "bbante",
    "straddle",
    "chip",
    "house",
    "rake",
    "cap",
    "post",
    "dead",
    "loose",
    "nfnd",
    "prizes",
    "others",
    "bomb",
)
_MAX_EXTRAS = 40
_EXAMPLE = "A line starts like this: 6max 0.5/1 100bb: BTN r2.5"


def read_setup(line: str, end: int) -> Setup:
    """The setup that `line` has before `end`."""
    return _SetupReader(line, end).read()


class _SetupReader:
    def __init__(self, line: str, end: int) -> None:
        self.line, self.end, self.at = line, end, 0
        self.bb = ZERO
        self.amounts: dict[str, Decimal] = {}
        self.rake: Rake | None = None
        self.extras: list[Extra] = []
        self.loose = self.nfnd = self.bomb = False
        self.lists: dict[str, tuple[Decimal, ...]] = {}

    def read(self) -> Setup:
        seats = self._seats()
        start = self._skip_gap()
        sb = self._amount("the small blind", spaced=True)
        self._expect(_SLASH, "The blinds need a slash between them.")
        self.bb = self._big_blind(sb)
        while self._skip_gap() < self.end:
            with caret_at(self.line, self.at):
                self._item(seats)
        given = self.amounts
        usual = given.get(_EVERYONE, DEFAULT_STACK_BB * self.bb)
        stacks = tuple(given.get(name, usual) for name in seats)
        ante, bb_ante, straddle, chip, house = (given.get(word, ZERO) for word in _WORDS[:5])
        forced = (ante, bb_ante, straddle, chip, self.rake or NO_RAKE, tuple(self.extras), house)
        prizes, others = self.lists.get("prizes", ()), self.lists.get("others", ())
        with caret_at(self.line, start):
            return Setup(
                seats, sb, self.bb, stacks, *forced, self.loose, prizes, others, self.nfnd, self.bomb
            )

    def _seats(self) -> tuple[str, ...]:
        with caret_at(self.line, self._skip_gap()):
            found = self._expect(_SEATS, "A line starts with the number of seats, 2max to 10max.")
            return seat_names(int(found[1] or 2))

    def _big_blind(self, sb: Decimal) -> Decimal:
        """In `0.5/1 100` the last number is a stack, but in `750/1 500` it is part of the blind."""
        start = self.at
        bb = self._amount("the big blind", spaced=False)
        if bb < sb:
            self.at = start
            bb = self._amount("the big blind", spaced=True)
        return bb

    def _item(self, seats: tuple[str, ...]) -> None:
        if option := self._take(_OPTION):
            word = re.sub("[ _-]", "", option[1].casefold())
            if word == "rake":
                self._rake()
            elif word == "loose":
                self.loose = True
            elif word in ("bomb", "bombpot"):
                self.bomb = True
                if _MONEY.match(self.line, self.at, self.end):
                    self._keep("ante", self._named_amount("the bomb pot's ante"), may_be_zero=True)
            elif word == "nfnd":
                if self.rake is None:
                    raise LineError("nfnd comes after a rake.", fix="Write it as rake 5% cap 3 nfnd.")
                self.nfnd = bool(self.rake.rate)
            elif word in ("prizes", "others"):
                self._list(word)
            elif word in tuple(Posting) and (seat := self._take(_OWN_POST)):
                self._extra(Posting(word), find_seat(seat[1], seats))
            elif word in (Posting.POST, Posting.DEAD):
                raise LineError(f"{word} needs a seat.", fix=f"Write it as {word} CO 1.")
            else:
                self._keep(word, self._named_amount(word), may_be_zero=word != "chip")
        elif own := self._take(_OWN_STACK):
            name = seats[find_seat(own[1], seats)]
            empty = bool(self._take(_EMPTY))
            self._keep(name, ZERO if empty else self._named_amount(f"the stack of {name}"), may_be_zero=empty)
        elif _MONEY.match(self.line, self.at, self.end):
            self._keep(_EVERYONE, self._amount(_EVERYONE, spaced=True))
        else:
            word = self.line[self.at : self.end].split()[0]
            fix = (
                did_you_mean(word, _WORDS) or "Use a stack, POS=stack, ante, bbante, straddle, chip or rake."
            )
            raise LineError(f"{quoted(word)} has no meaning in the setup, before the colon.", fix=fix)

    def _keep(self, name: str, amount: Decimal, may_be_zero: bool = False) -> None:
        if name in self.amounts:
            raise LineError(f"The setup gives {name} twice.", fix="Remove one of them.")
        if not (amount or may_be_zero):
            raise LineError(f"The {'chip' if name == 'chip' else 'stack'} must be more than zero.")
        self.amounts[name] = amount

    def _extra(self, kind: Posting, seat: int) -> None:
        if len(self.extras) == _MAX_EXTRAS:
            raise LineError(f"A setup may have {_MAX_EXTRAS} posts at most.")
        self.extras.append(Extra(kind, seat, self._named_amount(f"the {kind}")))

    def _list(self, word: str) -> None:
        if word in self.lists:
            raise LineError(f"The setup gives {word} twice.", fix="Remove one of them.")
        typed = self._expect(_LIST, f"{word} needs amounts, as in prizes 50/30/20 others 12000/8000.")[0]
        self.lists[word] = parse_prizes(typed) if word == "prizes" else parse_stacks(typed, bb=self.bb)

    def _rake(self) -> None:
        if self.rake is not None:
            raise LineError("The setup gives rake twice.", fix="Remove one of them.")
        rate = self._expect(_RATE, "The rake needs a rate, as in rake 5% cap 3.")[0]
        self.rake = Rake.parse(rate, self._named_amount("the rake cap") if self._take(_CAP) else None)

    def _named_amount(self, name: str) -> Decimal:
        """An amount after a word. In `ante 25 500`, the 500 could as well be everyone's stack."""
        found = _MONEY.match(self.line, self.at, self.end)
        if (
            found
            and found["groups"]
            and not found["groups"].startswith(" 0")
            and _EVERYONE not in self.amounts
        ):
            fix = "Write the amount with no space, and put everyone's stack straight after the blinds."
            if not name.startswith(_EVERYONE) or parse_amount(found["number"], name) >= self.bb:
                raise LineError(f"{quoted(found[0])} could be one amount or two.", fix=fix)
        return self._amount(name, spaced=True)

    def _amount(self, name: str, spaced: bool) -> Decimal:
        start = self.at
        found = self._expect(_MONEY, f"An amount is missing for {name}.")
        if found["groups"] and not (spaced or found["groups"].startswith(" 0")):
            self.at = found.end("number")
        self._take(_SCALE)
        with caret_at(self.line, start):
            amount = parse_amount(self.line[start : self.at], name)
            if self.bb and self._take(_LOOSE_BB):
                cause = "This bb could belong to the amount or to the ante."
                raise LineError(cause, fix="Join it to one of them, as in 100bb or bbante.")
            if self.bb and self._take(_IN_BLINDS):
                amount = parse_amount(tidy(amount * self.bb), name)
            if amount % SMALLEST_AMOUNT:
                raise LineError(f"The limit for {name} is {-SMALLEST_AMOUNT.adjusted()} decimals.")
        return amount

    def _skip_gap(self) -> int:
        self._take(_GAP)
        return self.at

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.line, self.at, self.end):
            self.at = found.end()
        return found

    def _expect(self, pattern: re.Pattern[str], cause: str) -> re.Match[str]:
        if found := self._take(pattern):
            return found
        raise LineError(cause, text=self.line, at=self.at, fix=_EXAMPLE)
