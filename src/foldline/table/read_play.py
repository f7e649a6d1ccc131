"""Reads the streets and actions of a line, playing them at a table."""

import re
from collections.abc import Iterator
from decimal import Decimal
from random import Random

from foldline.core.amounts import CURRENCY_SIGNS, format_amount, parse_amount, round_to
from foldline.core.cards import Street, scan_cards
from foldline.core.errors import IllegalActionError, LineError, did_you_mean, quoted
from foldline.formula import Formula
from foldline.table.action import Move
from foldline.table.carets import caret_at
from foldline.table.misreading import bare_number_warnings, size_warnings
from foldline.table.seats import SEAT_PATTERN
from foldline.table.table import Table

_FLAGS = re.IGNORECASE
_PASSIVE = {
    **dict.fromkeys(("f", "fold", "folds"), Move.FOLD),
    **dict.fromkeys(("x", "х", "check", "checks"), Move.CHECK),
    **dict.fromkeys(("c", "call", "calls", "limp", "limps"), Move.CALL),
}
_ALL_IN = re.compile(r"a|all[ -]?in|(?:shove|jam)s?", _FLAGS)
_WAGER = re.compile(r"(bets?|raises?|b|r)\s*(?:to(?![a-z])\s*)?", _FLAGS)
_SEAT = re.compile(rf"({SEAT_PATTERN})(?=[fxcabr]?(?![a-z]))\s*", _FLAGS)
_FIRST_WORD = re.compile(r"([a-z][a-z0-9+]*)(?:\s+|$)", _FLAGS)
_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,8})?")
# Amounts that a formula has no spelling for: with a currency sign, a k, or spaces between thousands.
_MONEY = re.compile(
    rf"[{CURRENCY_SIGNS}][0-9.,' ]+[km]?|[0-9][0-9.,' ]*[km{CURRENCY_SIGNS}]|[0-9]{{1,3}}(?: [0-9]{{3}})+",
    _FLAGS,
)
_PUNCTUATION = re.compile(r"[()\[\]]|(?<![0-9]),|,(?![0-9])")
_FLOP = re.compile(r"[\s\[]*(?:10|[2-9tjqka])[cdhs♣♦♥♠♧♢♡♤]", _FLAGS)
_MOVE_WORDS = ("fold", "check", "call", "bet", "raise", "allin")
_HOW = "An action is f, x, c, a, b SIZE or r SIZE, and commas come between actions."


def read_play(line: str, start: int, table: Table, rng: Random | None) -> tuple[str, ...]:
    """Play what `line` has from `start` on at `table`, and return the warnings."""
    reader = _PlayReader(line, table, rng)
    for number, street in enumerate(line[start:].split("|")):
        end = start + len(street)
        # A bomb pot starts on the flop, so its first bar may be left out.
        is_dealt = number or (table.setup.bomb and _FLOP.match(street))
        reader.actions(reader.cards(start, end) if is_dealt else start, end)
        start = end + 1
    return tuple(dict.fromkeys(reader.warnings))


class _PlayReader:
    def __init__(self, line: str, table: Table, rng: Random | None) -> None:
        self.line, self.table, self.rng = line, table, rng
        self.warnings: list[str] = []

    def cards(self, start: int, end: int) -> int:
        """Finish the last street and deal the next. Returns the place where its actions begin."""
        table, text = self.table, self.line[start:end]
        while table.to_act is not None:
            self._pass()
        if not self.line[start:].strip():
            return end
        first = end - len(text.lstrip())
        with caret_at(self.line, first):
            cards, length = scan_cards(text.lstrip())
            if not cards and table.needs_cards:
                street = Street(table.street + 1)
                raise LineError(f"The {street} must start with its cards.", fix="Type them as Kh7h2c | 4s.")
            table.deal(cards)
        return first + length

    def actions(self, start: int, end: int) -> None:
        for at, text in split_actions(self.line, start, end):
            with caret_at(self.line, at):
                self._action(at, text)

    def _action(self, at: int, text: str) -> None:
        if seat := _SEAT.match(text):
            self._pass_to(self.table.setup.seat(seat[1]))
            at, text = at + seat.end(), text[seat.end() :]
        else:
            self._refuse_unknown_seat(text)
        if text:
            with caret_at(self.line, at):
                self._move(at, text)
        elif self.line[at:].strip(", \t\r\n"):
            raise LineError("A seat needs an action, unless it ends the line.", fix=_HOW)

    def _refuse_unknown_seat(self, text: str) -> None:
        """Without this, `BTM r3` would be read as a bet of the formula `TM r3`."""
        word = _FIRST_WORD.match(text)
        if not word or _is_move(word[1]):
            return
        rest = text[word.end() :]
        if _is_move(rest) if rest else did_you_mean(word[1], self.table.setup.seats):
            self.table.setup.seat(word[1])

    def _pass_to(self, seat: int) -> None:
        table, name = self.table, self.table.setup.seats[seat]
        if table.folded[seat]:
            raise IllegalActionError(
                f"{name} has folded.", fix="A player who is passed over facing a bet folds."
            )
        if not table.stacks[seat]:
            raise IllegalActionError(f"{name} is all-in, and cannot act again.")
        while table.to_act is not None and table.to_act != seat:
            self._pass()
        if table.to_act is None:
            raise IllegalActionError(f"{name} has no turn here. {table.why_not(Move.CHECK)}")

    def _pass(self) -> None:
        self.table.act(Move.FOLD if self.table.to_call else Move.CHECK)

    def _move(self, at: int, text: str) -> None:
        if move := _PASSIVE.get(text.lower()):
            if move is Move.FOLD and not self.table.to_call:
                self._warn("folds with nothing to call")
            self.table.act(move)
        elif _ALL_IN.fullmatch(text):
            self._all_in()
        elif wager := _WAGER.match(text):
            self._wager(wager[1], at + wager.end(), text[wager.end() :])
        else:
            fix = "" if " " in text else did_you_mean(text, _MOVE_WORDS)
            raise LineError(f"{quoted(text)} is not an action.", fix=fix or _HOW)

    def _all_in(self) -> None:
        table = self.table
        if table.can_be_called:
            table.act(table.wager_move, table.decision().all_in)
        else:
            table.act(Move.CALL if table.to_call else Move.CHECK)

    def _wager(self, word: str, at: int, size: str) -> None:
        table, move = self.table, self.table.wager_move
        if _ALL_IN.fullmatch(size):
            self._all_in()
            return
        with caret_at(self.line, at):
            value, misread = self._value(size)
        self.warnings += misread
        if word[0].lower() != move:
            self._warn(f"{'raises' if move is Move.RAISE else 'bets'}, though the line says {quoted(word)}")
        if not table.why_not(move, value):
            table.act(move, value)
            return
        all_in = table.decision().all_in
        assert all_in is not None  # a table knows every stack
        amount = value if value >= all_in else round_to(value, table.setup.chip)
        if amount > all_in:
            self._warn(f"has only {format_amount(all_in)}, so {quoted(size)} is all-in")
        if amount >= all_in and all_in <= table.decision().bet:
            self._all_in()
            return
        try:
            table.act(move, min(amount, all_in))
        except IllegalActionError as error:
            error.fix = " ".join(misread) or error.fix  # it is why the size is too small
            raise

    def _value(self, size: str) -> tuple[Decimal, tuple[str, ...]]:
        if not size:
            raise LineError("A bet or a raise needs a size.", fix="Add one, as in b5, r2.5bb or b50%.")
        if _NUMBER.fullmatch(size):
            value = Decimal(size)
            warnings = bare_number_warnings(value, self.table.pot)
        elif _MONEY.fullmatch(size):
            value, warnings = parse_amount(size, "size"), ()
        else:
            formula, decision = Formula.size(size), self.table.decision()
            value = formula.evaluate(decision.variables, self.rng)
            warnings = size_warnings(formula, value, decision)
        if value <= 0:
            raise LineError(f"A size must be more than zero, but this one is {format_amount(value)}.")
        return value, warnings

    def _warn(self, what: str) -> None:
        table = self.table
        if table.to_act is not None:
            street = "Preflop" if table.street is Street.PREFLOP else f"On the {table.street}"
            self.warnings.append(f"{street}, {table.setup.seats[table.to_act]} {what}.")


def _is_move(text: str) -> bool:
    wager = _WAGER.match(text)
    sized = wager and not text[wager.end(1) : wager.end(1) + 1].isalpha()
    return bool(sized or text.lower() in _PASSIVE or _ALL_IN.fullmatch(text))


def split_actions(line: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Each action and its place. A comma between digits or inside brackets splits nothing."""
    depth, cuts = 0, []
    for mark in _PUNCTUATION.finditer(line, start, end):
        if mark[0] != ",":
            depth = depth + 1 if mark[0] in "([" else max(0, depth - 1)
        elif not depth:
            cuts.append(mark.start())
    for cut in (*cuts, end):
        if text := line[start:cut].lstrip():
            yield cut - len(text), text.rstrip()
        start = cut + 1
