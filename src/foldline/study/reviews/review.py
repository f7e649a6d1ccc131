"""The `review` command: each of hero's decisions in a hand, beside the solver's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from threading import Event

from foldline.core.amounts import RateLike
from foldline.core.cards import Cards, CardsLike, Street, format_cards
from foldline.core.errors import CardError, LineError, StoppedError, concerning
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import IF_KNOWN, Result
from foldline.core.work import Reporter, thread_count
from foldline.odds.icm import AmountsLike
from foldline.ranges import Range, RangeLike
from foldline.solver.presets import review_preset
from foldline.study.cards.preflop import preflop_range
from foldline.study.game.game import NOT_NARROWED, Game, Request, Source, as_hand, hero_first, resolve
from foldline.study.game.hand import FoundHand
from foldline.study.game.limits import read_limits
from foldline.study.game.solver import QUICK, Solver
from foldline.study.inputs import read_hand, read_range
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.study.reviews.review_street import SolvedStreet, holds, through, with_hand
from foldline.study.spots.spot import Spot
from foldline.table import Action, Line

GIVEN = "given"

_BY_STREET = (
    "The accuracy is that of each street's solve. Solving street by street adds an error of its own,"
    " about 1% of the pot on usual lines and 5% on rare ones, so take a smaller loss as a close decision."
)
_EFFORT = {Street.FLOP: 8, Street.TURN: 5, Street.RIVER: 1}  # shares of the progress bar


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    line: str
    seat: str
    hand: Cards
    opponent: str | None  # None when no street was solved
    decisions: tuple[ReviewedDecision, ...]
    quick: bool  # the flop was a quick solve
    ev_lost: float | None  # in all, leaving out each loss that is within its accuracy
    prize_ev_lost: float | None = field(default=None, metadata=IF_KNOWN)
    ranges: Mapping[str, str] = field(default_factory=dict)  # by seat: a range's name, or "given"
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def review(
    line: Line | str | None = None,
    *,
    seat: str | None = None,
    hand: CardsLike | None = None,
    stored: str | None = None,
    db: PathLike | None = None,
    spot: Source = None,
    node: str | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    prizes: AmountsLike | None = None,
    others: AmountsLike | None = None,
    from_street: Street | str | None = None,
    exact: bool = False,
    target: RateLike | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> Review:
    """Review a line, a history, a `stored` hand or a `spot` file played to `node`, street by street.

    The ranges are those held at the start of `from_street`. The flop is a quick solve unless `exact`.
    `target` replaces every exact street's own.
    """
    request = Request(
        spot=spot,
        line=line,
        stored=stored,
        db=db,
        from_street=from_street,
        hero_range=hero_range,
        villain_range=villain_range,
        prizes=prizes,
        others=others,
        threads=threads,
    )
    found, request = as_hand(request, node)
    hero = _hero(found, seat)
    cards = _cards(found, hero, hand)
    with concerning(argument="from_street"):
        start = _start(found.line, request.from_street)
    solver = Solver(read_limits(target), threads, progress, stop, quick=not exact)
    turns = _turns(found.line, hero, start)
    reviewer = _Reviewer(found.line, hero, cards, start, hero_first(request, hero), thread_count(threads))
    decisions = [reviewer.unsolved(*turn) for turn in turns if not _is_solvable(turn[0])]
    streets = sorted({Street.of(before.board) for before, _ in turns if _is_solvable(before)})
    done, effort = 0.0, sum(_EFFORT[street] for street in streets)
    for street in streets:
        if stop is not None and stop.is_set():
            raise StoppedError("Stopped before the review was done.")
        share = _EFFORT[street] / effort
        part = solver.part(done, done + share, str(street).capitalize())
        asked = [turn for turn in turns if Street.of(turn[0].board) is street]
        decisions += reviewer.solved(street, asked, part, last=street is streets[-1])
        done += share
    return reviewer.result(decisions, solver.limits.warnings)


_Asked = tuple[Line, Action | None]  # the line up to one of hero's decisions, and what hero did


def _hero(found: FoundHand, seat: str | None) -> int:
    setup, named = found.line.setup, seat or found.hero
    with concerning(argument="seat"):
        hero = found.line.table().to_act if named is None else setup.seat(named)
    if hero is None:
        raise LineError(
            "The hand does not say whose play to review.",
            fix=advice("Name a seat, such as {seat:BB}."),
            argument="seat",
        )
    return hero


def _cards(found: FoundHand, hero: int, hand: CardsLike | None) -> Cards:
    seat = found.line.setup.seats[hero]
    cards = hand or found.cards.get(seat)
    if not cards:
        raise CardError(
            f"{seat}'s cards are not known.", fix=advice("Give them, such as {hand:Kh4h}."), argument="hand"
        )
    return read_hand(cards, found.line.board)


def _start(line: Line, from_street: Street | str | None) -> Street:
    start = Street.FLOP if from_street is None else max(Street.FLOP, Street.parse(from_street))
    if from_street is not None and start > max(Street.FLOP, last := Street.of(line.board)):
        raise LineError(f"The line ends before the {start}.", fix=f"Start from the {last}.")
    return start


def _turns(line: Line, hero: int, start: Street) -> list[_Asked]:
    """Hero's decisions from `start` on, or those before the flop when there were no others."""
    turns: list[_Asked] = [(line.up_to(at), act) for at, act in enumerate(line.actions) if act.seat == hero]
    if line.table().to_act == hero:
        turns.append((line, None))
    later = [turn for turn in turns if Street.of(turn[0].board) >= start]
    if later or (turns and start is Street.FLOP):
        return later or turns
    seat = line.setup.seats[hero]
    if turns:
        raise LineError(
            f"{seat} has no decision from the {start} on.",
            fix="Start from an earlier street.",
            argument="from_street",
        )
    raise LineError(f"{seat} has no decision in this hand.", fix="Review another seat.", argument="seat")


def _seeing(line: Line) -> list[str]:
    """The seats that saw the line's last street."""
    earlier = tuple(action for action in line.actions if action.street < Street.of(line.board))
    return [line.setup.seats[seat] for seat in Line(line.setup, earlier, line.board).table().live]


def _is_solvable(line: Line) -> bool:
    return bool(line.board) and len(_seeing(line)) == 2


def _asked(before: Line, action: Action | None) -> ReviewedDecision:
    """A decision, with the figures that need no cards."""
    decision = before.table().decision()
    return ReviewedDecision(
        street=Street.of(before.board),
        board=before.board,
        line=str(before),
        pot=decision.pot,
        call=decision.call,
        action=None if action is None else str(action),
        mdf=decision.facing.mdf if decision.facing else None,
        call_equity=decision.facing.call_equity if decision.facing else None,
    )


class _Reviewer:
    """Goes through the streets in order, and keeps the ranges and all that was assumed."""

    def __init__(
        self,
        line: Line,
        hero: int,
        hand: Cards,
        start: Street,
        given: tuple[RangeLike | None, RangeLike | None],
        threads: int,
    ) -> None:
        self._line, self._hero, self._hand, self._start, self._threads = line, hero, hand, start, threads
        self._seat = line.setup.seats[hero]
        self._notes, self._warnings = list[str](), list(line.warnings)
        board = line.board[: start.board_size]
        self._given = [
            None
            if typed is None
            else read_range(typed, label, board, self._warnings, label.replace(" ", "_"))
            for typed, label in zip(given, ("hero range", "villain range"), strict=True)
        ]
        self._names: dict[str, str] = {}
        self._carried: list[Range] = []

    def unsolved(self, before: Line, action: Action | None) -> ReviewedDecision:
        if before.board:
            seats = _seeing(before)
            reason = (
                f"The solver is heads-up, and {len(seats)} players saw the {Street.of(before.board)}:"
                f" {', '.join(seats)}."
            )
        else:
            reason = f"The solver starts on the flop, and {self._seat} has no decision from there on."
        hero, villain = self._given
        start = self._start if before.board and hero and villain else Street.PREFLOP
        spot = Spot(before).study(
            hand=self._hand, hero_range=hero, villain_range=villain, from_street=start, threads=self._threads
        )
        equity = spot.hand.equity if spot.hand else None
        return replace(_asked(before, action), reason=reason, spot=spot, equity=equity)

    def solved(
        self, street: Street, turns: list[_Asked], solver: Solver, *, last: bool
    ) -> list[ReviewedDecision]:
        found = self._holding_hand(self._game(street))
        solution = solver.cached(found.spot)
        self._warnings += solution.warnings
        self._notes += solver.remarks(street)[0]
        solved = SolvedStreet(found, solution, self._line.setup.seats)
        if not last:
            board = self._line.board[: Street(street + 1).board_size]
            self._carried, notes = solved.ranges_on(board, self._hand, self._seat)
            self._notes += notes
        if street < Street.RIVER:
            self._notes.append(_BY_STREET)
        return [
            solved.decision(
                _asked(before, action), sum(a.street is street for a in before.actions), self._hand
            )
            for before, action in turns
        ]

    def result(self, decisions: list[ReviewedDecision], warnings: Iterable[str]) -> Review:
        losses = [0.0 if one.within_accuracy else one.ev_lost for one in decisions if one.ev_lost is not None]
        prizes = [
            one.prize_ev_lost * (not one.within_accuracy)
            for one in decisions
            if one.prize_ev_lost is not None
        ]
        return Review(
            line=str(self._line),
            seat=self._seat,
            hand=self._hand,
            opponent=next((seat for seat in self._names if seat != self._seat), None),
            decisions=tuple(decisions),
            quick=QUICK in self._notes,
            ev_lost=sum(losses) if losses else None,
            prize_ev_lost=sum(prizes) if prizes else None,
            ranges=self._names,
            notes=tuple(dict.fromkeys(self._notes)),
            warnings=tuple(dict.fromkeys((*self._warnings, *warnings))),
        )

    def _game(self, street: Street) -> Game:
        line, tree = through(self._line, street), review_preset(street)
        if self._carried:
            return resolve(
                Request(line=line, oop_range=self._carried[0], ip_range=self._carried[1], tree=tree)
            )
        villain = next(line.setup.seat(seat) for seat in _seeing(line) if seat != self._seat)
        mine, theirs = self._given
        found = resolve(
            Request(
                line=line,
                hero=self._hero,
                hero_range=mine,
                villain_range=theirs,
                tree=tree,
                threads=self._threads,
            )
        )
        for seat, given in zip((self._hero, villain), self._given, strict=True):
            name = preflop_range(line, seat).name if given is None else given.name or GIVEN
            self._names[line.setup.seats[seat]] = name
        if street is self._start:
            self._notes += found.notes
            self._warnings += found.warnings
        else:
            self._notes += [note for note in found.notes if note != NOT_NARROWED]
            self._notes.append(
                f"Solving starts on the {street}, the first street that two players saw."
                " Bets and checks before it narrow no range, and a range that you give is used as it is."
            )
        return found

    def _holding_hand(self, found: Game) -> Game:
        spot, player = found.spot, found.player(self._seat)
        ranges = [hands.without(spot.board) for hands in spot.ranges]
        ranges[1 - player].require_hands("villain range", (*spot.board, *self._hand))
        if not holds(ranges[player], self._hand):
            ranges[player] = with_hand(ranges[player], self._hand, spot.board)
            cards = format_cards(self._hand)
            cause = (
                f"The solver almost never brings {cards} to the {spot.street} this way"
                if self._carried
                else f"{cards} is outside {self._seat}'s assumed range"
            )
            self._notes.append(
                f"{cause}, so it was added at a tiny weight, too small for the opponent to adapt."
            )
        return replace(found, spot=replace(spot, ranges=(ranges[0], ranges[1])))
