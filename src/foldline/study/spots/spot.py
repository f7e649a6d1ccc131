"""The `spot` command: everything about the decision at the end of a line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random
from threading import Event
from typing import TYPE_CHECKING

from foldline.core.amounts import AmountLike, RateLike, parse_amount, parse_rate
from foldline.core.arguments import checked
from foldline.core.cards import Cards, CardsLike, Street
from foldline.core.errors import LineError, concerning
from foldline.core.files import PathLike
from foldline.core.results import HIDDEN, IF_KNOWN, Displayable, Result
from foldline.core.work import Reporter
from foldline.odds.icm import AmountsLike
from foldline.study.calculators.working import Step, call_steps, prize_steps, wager_steps
from foldline.study.facing import ICM_SCOPE, Price, mdf_cautions
from foldline.study.game.hand import FoundHand, find_hand, require_one, with_prizes
from foldline.study.game.limits import by_mdf
from foldline.study.pricing import PricedSize, Response, SizesLike, as_formula, listed, price
from foldline.table import Line, Size

if TYPE_CHECKING:
    from foldline.ranges import RangeLike
    from foldline.solver.solution import Solution
    from foldline.study.cards.defence import Defence
    from foldline.study.cards.narrowing import Narrowing
    from foldline.study.game.game import Source
    from foldline.study.game.street import StreetNarrowing
    from foldline.study.spots.spot_cards import BettingRange, SpotCards
    from foldline.study.spots.verdict import Verdict

MOST_CAVEATS = 2


@dataclass(frozen=True)
class Player:
    """A player who has not folded."""

    seat: str
    stack: Decimal
    bet: Decimal


@dataclass(frozen=True)
class SpotReport(Result):
    line: str
    to_act: str
    opponent: str
    street: Street
    board: Cards
    players: tuple[Player, ...]
    variables: Mapping[str, Decimal]
    facing: Price | None
    sizes: tuple[PricedSize, ...]
    defence: "Defence | None" = None
    hand: "Verdict | None" = None
    ranges: Mapping[str, str] = field(default_factory=dict)  # by seat, as held at this point
    picked_ranges: Mapping[str, str] = field(default_factory=dict)  # by seat, the names taken from the line
    narrowing: "tuple[Narrowing, ...]" = ()
    notes: tuple[str, ...] = ()  # assumptions, and where MDF misleads
    warnings: tuple[str, ...] = ()
    facing_working: tuple[Step, ...] | None = field(default=None, metadata=IF_KNOWN)
    working: tuple[tuple[Step, ...], ...] | None = field(default=None, metadata=IF_KNOWN)  # by size
    streets: "tuple[StreetNarrowing, ...]" = ()  # what each street left of each range, when worked out
    betting: "BettingRange | None" = None
    caveats: tuple[str, ...] = ()  # the few of `notes` that could most change this decision
    explain: bool = field(default=False, metadata=HIDDEN)


def read_decision(hand: FoundHand) -> Line:
    """The line itself when a player is to act, and for a finished hand its last decision, or hero's."""
    line, table = hand.line, hand.line.table()
    if table.to_act is not None:
        return line
    if (last := hand.last_decision()) is not None:
        ended = f"The hand is over, so this is {hand.hero}'s last decision."
        return replace(line.up_to(last), warnings=(*line.warnings, ended))
    if table.needs_cards and sum(table.stacks[seat] > 0 for seat in table.live) > 1:
        raise LineError(
            "The betting is closed: nobody is to act.",
            fix="Add | and the next street's cards.",
            argument="line",
        )
    if not line.actions:
        raise LineError("The hand is over: the blinds put everyone all-in, so nobody acts.", argument="line")
    ended = "The betting is over, so this is the last decision. End the line earlier to study another."
    return replace(line.up_to(-1), warnings=(*line.warnings, ended))


class Spot(Displayable):
    """A hand in progress. Hero is the player to act."""

    @checked
    def __init__(
        self, line: Line | str, *, betbox: AmountLike | None = None, seed: int | None = None
    ) -> None:
        self._line = read_decision(with_prizes(find_hand(line, rng=Random(seed)), None, None))
        self._table = table = self._line.table()
        self._hero = table.hero
        self._decision = table.decision(
            None if betbox is None else parse_amount(betbox, "betbox", positive=True)
        )
        self._random = Random(seed)

    @classmethod
    def parse(cls, line: Line | str, *, betbox: AmountLike | None = None, seed: int | None = None) -> "Spot":
        """Read a line such as `6max 0.5/1: CO r3, BTN`, or a hand history."""
        return cls(line, betbox=betbox, seed=seed)

    def __str__(self) -> str:
        return str(self._line)

    def __repr__(self) -> str:
        return f"Spot.parse({str(self)!r})"

    @checked
    def size(self, formula: AmountLike) -> PricedSize:
        """What a formula or a number of chips comes to here, and its price."""
        return self._price(self._decision.size(as_formula(formula), self._random), None, None)

    @checked
    def study(
        self,
        sizes: SizesLike = (),
        *,
        hand: CardsLike | None = None,
        hero_range: "RangeLike | None" = None,
        villain_range: "RangeLike | None" = None,
        calls: "RangeLike | None" = None,
        folds: RateLike | None = None,
        from_street: Street | str | None = None,
        solution: "Solution | PathLike | None" = None,
        threads: int | None = None,
        explain: bool = False,
        narrow: str | None = None,
        exact: bool = False,
        progress: Reporter | None = None,
        stop: Event | None = None,
        _on_price: Callable[[SpotReport], None] | None = None,
    ) -> SpotReport:
        """The price, the defence and each size's EV, as far as the cards, ranges and reads given allow.

        With `from_street`, or a hand and no range, the ranges are solved along the line, which takes
        seconds. `_on_price` is given the figures that need no cards before that starts.
        """
        by_mdf(narrow)
        with concerning(argument="sizes"):
            legal = [self._decision.size(formula, self._random) for formula in listed(sizes)]
        read = None if folds is None else parse_rate(folds, "folds")
        typed = (hero_range, villain_range, calls, solution)
        if all(each is None for each in (hand, from_street, *typed)):
            return self._report(legal, read, None, explain=explain)
        if _on_price:
            _on_price(self.study())
        from foldline.study.spots import spot_cards  # NumPy and Numba load only when there are cards

        asked = spot_cards.Asked(
            hand=hand,
            hero_range=hero_range,
            villain_range=villain_range,
            calls=calls,
            from_street=from_street,
            solution=solution,
            narrow=narrow,
            exact=exact,
            threads=threads,
            progress=progress,
            stop=stop,
        )

        def work() -> SpotReport:
            totals = [size.amount for size in legal]
            cards = spot_cards.SpotCards(self._line, asked, totals, has_read=read is not None)
            return self._report(legal, read, cards, explain=explain)

        if any(each is not None for each in typed):  # a name or a file may mean other hands next time
            return work()
        from foldline.study.game.kept_answers import kept_answer
        from foldline.study.inputs import read_hand

        moment = (self._line.setup, self._line, self._line.warnings, self._decision.betbox)
        held = None if hand is None else read_hand(hand, self._table.board)
        return kept_answer(("spot", moment, legal, read, held, from_street, narrow, exact, explain), work)

    def _report(
        self, legal: Sequence[Size], read: float | None, cards: "SpotCards | None", *, explain: bool
    ) -> SpotReport:
        table, decision, seats = self._table, self._decision, self._line.setup.seats
        priced = tuple(self._price(size, read, cards) for size in legal)
        caveats, notes = self._remarks(priced, read, cards)
        equity = cards.verdict.equity if cards and cards.verdict else None
        icm, facing, sums = decision.facing_icm, None, None
        if decision.facing:
            facing = Price.of(decision.facing, icm.as_call(equity) if icm else None)
            sums = (*call_steps(decision.facing, equity), *prize_steps(icm)) if explain else None
        return SpotReport(
            line=str(self._line),
            to_act=seats[self._hero],
            opponent=seats[table.opponent()],
            street=table.street,
            board=table.board,
            players=tuple(Player(seats[seat], table.stacks[seat], table.bets[seat]) for seat in table.live),
            variables=decision.listed_variables(),
            facing=facing,
            sizes=priced,
            defence=cards.defence if cards else None,
            hand=cards.verdict if cards else None,
            ranges=cards.texts if cards else {},
            picked_ranges=cards.picked if cards else {},
            narrowing=cards.narrowing if cards else (),
            streets=cards.streets if cards else (),
            betting=cards.betting if cards else None,
            caveats=tuple(caveats[:MOST_CAVEATS]),
            notes=tuple(dict.fromkeys((*caveats, *notes))),
            explain=explain,
            warnings=(
                *self._line.warnings,
                *(warning for size in legal for warning in size.warnings),
                *(cards.warnings if cards else ()),
            ),
            facing_working=sums,
            working=tuple(wager_steps(size, self._opponents) for size in priced) if explain else None,
        )

    @property
    def _opponents(self) -> int:
        """Those who can still fold."""
        return max(1, sum(seat != self._hero and self._table.stacks[seat] > 0 for seat in self._table.live))

    def _price(self, size: Size, read: float | None, cards: "SpotCards | None") -> PricedSize:
        response = cards.answers.to(size, read) if cards else Response(read)
        return price(self._decision, size, response, self._opponents)

    def _remarks(
        self, sizes: Sequence[PricedSize], read: float | None, cards: "SpotCards | None"
    ) -> tuple[list[str], list[str]]:
        """What could change the decision, the weightiest first, and then all else that was assumed."""
        caveats, notes = (cards.caveats(sizes, read), cards.assumptions(sizes)) if cards else ([], [])
        has_verdict = bool(cards and cards.verdict and cards.verdict.advice)
        if (
            any(size.ev is not None and size.equity_when_called is None and size.folds != 1 for size in sizes)
            and not has_verdict
        ):
            caveats.insert(0, "With no hand and range to give an equity, the EV is that of a pure bluff.")
        if self._decision.tournament:
            caveats.append(ICM_SCOPE)
            if len(self._table.live) > 2:
                notes.append("In prizes a wager has one caller, and the rest lose what they put in.")
        # Beside a verdict MDF decides nothing. Of its cautions, those about this very spot come first.
        cautions = self._cautions()
        (notes if has_verdict else caveats).extend([*cautions[1:], *cautions[:1]])
        return caveats, notes

    def _cautions(self) -> list[str]:
        table = self._table
        if not self._decision.facing:
            return []
        first = not table.in_position(self._hero, table.opponent())
        return mdf_cautions(table.street, out_of_position=first, multiway=len(table.live) > 2)


def study_spot(
    line: Line | str | None = None,
    sizes: SizesLike = (),
    *,
    stored: str | None = None,
    db: PathLike | None = None,
    spot: "Source" = None,
    node: str | None = None,
    hand: CardsLike | None = None,
    hero_range: "RangeLike | None" = None,
    villain_range: "RangeLike | None" = None,
    calls: "RangeLike | None" = None,
    folds: RateLike | None = None,
    from_street: Street | str | None = None,
    solution: "Solution | PathLike | None" = None,
    betbox: AmountLike | None = None,
    seed: int | None = None,
    threads: int | None = None,
    prizes: AmountsLike | None = None,
    others: AmountsLike | None = None,
    explain: bool = False,
    narrow: str | None = None,
    exact: bool = False,
    progress: Reporter | None = None,
    stop: Event | None = None,
    _on_price: Callable[[SpotReport], None] | None = None,
) -> SpotReport:
    """`Spot.study` for a line, a history, a stored hand, or a spot file played to `node`."""
    require_one(line, stored, spot)
    if spot is None and node is None:  # arithmetic alone does not wait for the solver's files to load
        found = find_hand(line, stored, db, Random(seed))
    else:
        from foldline.study.game.game import Request, as_hand, hero_first

        typed = Request(
            spot=spot,
            line=line,
            stored=stored,
            db=db,
            hero_range=hero_range,
            villain_range=villain_range,
            from_street=from_street,
        )
        found, request = as_hand(typed, node)
        if solution is None:
            hero_range, villain_range = hero_first(request, read_decision(found).table().hero)
            from_street = request.from_street
    moment = read_decision(with_prizes(found, prizes, others))
    return Spot(moment, betbox=betbox, seed=seed).study(
        sizes,
        hand=hand or found.cards.get(moment.setup.seats[moment.table().hero]),
        hero_range=hero_range,
        villain_range=villain_range,
        calls=calls,
        folds=folds,
        from_street=from_street,
        solution=solution,
        threads=threads,
        explain=explain,
        narrow=narrow,
        exact=exact,
        progress=progress,
        stop=stop,
        _on_price=_on_price,
    )
