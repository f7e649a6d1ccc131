"""One hand to study, from wherever the player has it: a line, a history, the store or a spot file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.odds.icm import AmountsLike, parse_prizes, parse_stacks, unpaid_warnings
from foldline.table import Line, Move, Setup, Table
from foldline.table.seats import seat_names

if TYPE_CHECKING:  # arithmetic on a line does not wait for NumPy
    from foldline.history.records import StoredHand
    from foldline.history.replay import Played
    from foldline.solver.spot import SolverSpot

_HISTORY_LINES = 6  # no history has fewer
# A line starts with its seats and has one colon, but for the tag [:]. A history has more, in times and seats.
_LINE = re.compile(r"\s*+(?:[0-9]|hu\b|heads)[^:]*+(?::(?:[^:]++|:\s*+])*+)?", re.IGNORECASE)


@dataclass(frozen=True)
class RealResult:
    """How a history says that its hand ended. Seats are by their names."""

    won: Mapping[str, Decimal] | None = None  # collected less put in; None where it cannot be told
    winners: frozenset[str] = frozenset()  # of any pot, on any run of the board
    rake: Decimal | None = None
    cashed_out: frozenset[str] = frozenset()


@dataclass(frozen=True)
class FoundHand:
    """A line, with what a history knows beyond it. Seats are by their names."""

    line: Line
    hero: str | None = None
    cards: Mapping[str, Cards] = field(default_factory=dict)
    players: Mapping[str, str] = field(default_factory=dict)  # empty unless it is a history
    tournament: bool = False  # a history says so
    result: RealResult | None = None  # of a history

    def last_decision(self, start: Street = Street.PREFLOP) -> int | None:
        """The place among the actions of hero's last one, if that is on `start` or later."""
        seats = self.line.setup.seats
        own = (
            at
            for at, action in enumerate(self.line.actions)
            if seats[action.seat] == self.hero and action.street >= start
        )
        return max(own, default=None)


def find_hand(
    text: Line | str | None = None,
    stored: str | None = None,
    db: PathLike | None = None,
    rng: Random | None = None,
) -> FoundHand:
    """`text` is a line, or a history as a site prints it. `stored` is the key of an imported hand."""
    require_one(text, stored)
    if stored is not None:
        from foldline.history.store import Store

        with Store.open(db) as store, concerning(argument="stored"):
            kept = store.hand(stored)
        found = _seated(kept.line, kept.players, kept.hero, kept.cards, kept.stakes == "tournament")
        return replace(found, result=_stored_result(kept))
    with concerning(argument="line"):
        if isinstance(text, str) and is_history(text):
            from foldline.history.pipeline import hand_from_text

            played = hand_from_text(text, unfinished=True)
            hand = played.hand
            found = _seated(played.line, played.players, hand.hero, hand.cards, hand.tournament)
            if (seat := played.line.table().to_act) is not None:
                return replace(found, hero=played.line.setup.seats[seat])
            return replace(found, result=_result(played))
        return FoundHand(text if isinstance(text, Line) else Line.parse(text or "", rng))


def with_prizes(hand: FoundHand, prizes: AmountsLike | None, others: AmountsLike | None) -> FoundHand:
    """The hand with these in place of its own, which no history prints. None leaves what the line has."""
    setup = hand.line.setup
    if prizes is not None:
        setup = replace(setup, prizes=parse_prizes(prizes))
    if others is not None:
        with concerning(argument="others"):
            setup = replace(setup, others=parse_stacks(others, "others", bb=setup.bb))
    said = unpaid_warnings(setup.prizes, setup.players + len(setup.others))
    if hand.tournament and not setup.prizes:
        said = (advice("This is a tournament hand, and its figures are in chips: add {prizes} for ICM."),)
    warnings = tuple(dict.fromkeys((*hand.line.warnings, *said)))
    return replace(hand, line=replace(hand.line, setup=setup, warnings=warnings))


def require_one(*sources: object) -> None:
    if (given := sum(source is not None for source in sources)) != 1:
        cause = "Give a spot file or a line, a hand history or a stored hand"
        fix = advice("Such as {line:6max 0.5/1: BTN r2.5, BB c | Kh7h2c}, or {stored:KEY}.")
        raise FoldlineError(f"{cause}{', not both' if given else ''}.", fix=fix, argument="line")


def is_history(text: str) -> bool:
    """Told by its shape, so that a line does not wait for the sites' readers to load."""
    heading = text.lstrip().partition(":")[0]
    if heading.startswith(("<", "{")) or "#" in heading or "starting_stacks" in text:
        return True
    return len(text.strip().splitlines()) >= _HISTORY_LINES and not _LINE.fullmatch(text)


def line_in(spot: "SolverSpot", path: str) -> Line:
    """A heads-up hand that reaches a spot's root, and then follows a path. BB is out of position."""
    from foldline.solver.offers import build_tree
    from foldline.solver.paths import route
    from foldline.study.game.street_game import line_after

    blind = min(spot.bb or spot.chip, spot.pot / 2)
    stacks, rest = (spot.stack + blind,) * 2, spot.pot - 2 * blind
    table = Table(
        Setup(seat_names(2), blind, blind, stacks, ZERO, ZERO, ZERO, spot.chip, spot.rake, (), rest)
    )
    while table.board != spot.board:
        table.act(Move.CHECK)
        table.act(Move.CHECK)
        table.deal(spot.board[len(table.board) : Street(table.street + 1).board_size])
    with concerning(argument="node"):
        return line_after(Line.of(table), route(build_tree(spot), path)[0])


def _stored_result(kept: "StoredHand") -> RealResult:
    from foldline.history.pipeline import PlayedText, read_hand
    from foldline.history.splitting import HandText

    played = read_hand(HandText(file="", site=kept.site, text=kept.text))
    # A store keeps a hand that today's reader refuses, or seats in another way.
    if not isinstance(played, PlayedText) or played.players != kept.players:
        return RealResult()
    return _result(played)


def _result(played: "Played") -> RealResult:
    hand, seats = played.hand, dict(zip(played.players, played.line.setup.seats, strict=True))
    return RealResult(
        played.won_by_seat,
        frozenset(seats[name] for name in hand.winners),
        played.rake,
        frozenset(seats[name] for name in hand.cash_outs if name in seats),
    )


def _seated(
    line: Line,
    players: tuple[str | None, ...],
    hero: str | None,
    cards: Mapping[str, Cards],
    tournament: bool,
) -> FoundHand:
    seats = {name: seat for name, seat in zip(players, line.setup.seats, strict=True) if name is not None}
    held = {seats[name]: hand for name, hand in cards.items() if name in seats}
    return FoundHand(
        line, seats.get(hero or ""), held, {seat: name for name, seat in seats.items()}, tournament
    )
