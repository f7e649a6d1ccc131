"""The part of a spot that needs cards: the ranges, hero's defence, and hero's hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING

import numpy as np

from foldline.core.cards import Cards, CardsLike, Street, format_cards
from foldline.core.errors import RangeError
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import HIDDEN
from foldline.core.work import Reporter, thread_count
from foldline.ranges import Range, RangeLike
from foldline.showdown.headsup import matchup
from foldline.study.cards.defence import Defence, defence_against, shared_defence
from foldline.study.cards.response import Opponent
from foldline.study.game.limits import by_mdf
from foldline.study.game.street import PlayedStreet, StreetNarrowing
from foldline.study.inputs import only, read_calls, read_hand
from foldline.study.pricing import EV_SCOPE, PricedSize
from foldline.study.spots.spot_answers import Answers
from foldline.study.spots.spot_ranges import SpotRanges
from foldline.study.spots.verdict import Verdict, judge
from foldline.table import Line

if TYPE_CHECKING:
    from foldline.solver.solution import Solution
    from foldline.study.game.line_ranges import LineRanges
    from foldline.study.game.solver import Solver
    from foldline.study.spots.spot_solution import SolvedRanges
    from foldline.study.spots.spot_worked import WorkedRanges

_BLUFF_EQUITY = 0.5 - 1e-6  # a hand that only ever splits the pot is no bluff
_SAMPLING_ERROR = 0.002
_NEAR = 0.1  # of the pot: a river call that is worth less either way turns on how much they bluff


@dataclass(frozen=True)
class BettingRange:
    """The hands that made the wager. A bluff is behind your range, or on the river behind what calls."""

    seat: str
    value_combos: float
    bluff_combos: float
    bluff_share: float
    value_text: str
    bluff_text: str
    value: Range = field(metadata=HIDDEN)
    bluffs: Range = field(metadata=HIDDEN)


@dataclass(frozen=True, kw_only=True)
class Asked:
    """What was typed about cards, and how to solve."""

    hand: CardsLike | None
    hero_range: RangeLike | None
    villain_range: RangeLike | None
    calls: RangeLike | None
    from_street: Street | str | None
    solution: "Solution | PathLike | None"
    narrow: str | None
    exact: bool
    threads: int | None
    progress: Reporter | None
    stop: Event | None

    def solver(self) -> "Solver":
        from foldline.study.game.solver import line_solver  # ranges that are given do not wait for it

        return line_solver(self.threads, self.progress, self.stop, exact=self.exact)

    @property
    def is_worked_out(self) -> bool:
        typed = self.hero_range is not None or self.villain_range is not None
        return self.solution is None and (
            self.from_street is not None or (self.hand is not None and not typed)
        )


class SpotCards:
    def __init__(self, line: Line, asked: Asked, totals: Sequence[Decimal], *, has_read: bool) -> None:
        """`totals` are the wagers that will be asked about."""
        self._line, self._asked, self._by_mdf = line, asked, by_mdf(asked.narrow)
        self._table = table = line.table()
        self._hand = None if asked.hand is None else read_hand(asked.hand, table.board)
        self.warnings: list[str] = []
        self._calls = None if asked.calls is None else read_calls(asked.calls, table.board, self.warnings)
        self._has_read = has_read or self._calls is not None
        self._worked: LineRanges | None = None
        self._street: PlayedStreet | None = None
        ranges = self._ranges(asked, () if self._has_read else list(dict.fromkeys(totals)))
        self._held, self.picked, self.narrowing = ranges.held, ranges.picked, tuple(ranges.narrowing)
        self._notes, hero = ranges.notes, ranges.held.get(table.hero)
        self.texts = {
            line.setup.seats[seat]: hands.rounded(3).text_on(table.board)
            for seat, hands in self._held.items()
        }
        self._opponent = self._opponent_at(table.opponent(), self._held.get(table.opponent()))
        self.defence = self._defence(hero)
        self.verdict = self._verdict(self._hand) if self._hand else None
        self.warnings += [*ranges.warnings, *(self.defence.warnings if self.defence else ())]
        self._is_outside = bool(self._hand and hero is not None and not hero.rounded(3)[self._hand])
        if not self._worked:
            self.warnings += [*self._opponent.warnings, *[self._outside()] * self._is_outside]

    @cached_property
    def answers(self) -> Answers:
        opponents = {seat: self._opponent_at(seat, hands) for seat, hands in self._others.items()}
        opponents[self._table.opponent()] = self._opponent
        return Answers(self._table, opponents, None if self._has_read else self._street)

    @property
    def is_solved(self) -> bool:
        return bool(self._street and not self._street.reason)

    @property
    def streets(self) -> tuple[StreetNarrowing, ...]:
        return tuple(self._worked.by_street(self._table.live)) if self._worked else ()

    @property
    def betting(self) -> BettingRange | None:
        table, defence = self._table, self.defence
        if not (self._street and table.board and defence):
            return None
        folds = self._street.strategy().get("f")
        going_on = (
            defence.defending if folds is None else Range.from_weights(defence.range.weights * (1 - folds))
        )
        theirs = self._held[table.opponent()]
        # Before the river, a middling hand that bets to deny equity is no bluff.
        is_called = table.street is Street.RIVER and going_on.combos > _SAMPLING_ERROR * defence.combos
        against = going_on if is_called else defence.range
        equities = matchup(theirs, against, table.board, threads=self._asked.threads).by_combo[0]
        is_bluff = np.nan_to_num(equities, nan=1.0) < _BLUFF_EQUITY
        value, bluffs = (Range.from_weights(theirs.weights * part) for part in (~is_bluff, is_bluff))
        texts = value.rounded(3).text_on(table.board), bluffs.rounded(3).text_on(table.board)
        seat = self._line.setup.seats[table.opponent()]
        return BettingRange(
            seat, value.combos, bluffs.combos, bluffs.combos / theirs.combos, *texts, value, bluffs
        )

    def caveats(self, sizes: Sequence[PricedSize], folds: float | None) -> list[str]:
        """What could change this decision, the weightiest first."""
        opponent, said = self._opponent, []
        seat = self._line.setup.seats[self._table.opponent()]
        if self._worked:
            from foldline.study.game.line_ranges import rare_note
            from foldline.study.game.rough_street import ROUGH

            said += rare_note(self._line, self._worked.rare)
            said += [ROUGH] * any(street and each.reason for street, each in self._worked.streets.items())
            said += self._bluff_catching(seat)
            said += [self._outside()] * self._is_outside
        elif self._asked.solution is not None:
            said += self._notes
        elif self.narrowing:
            said.append(
                "Each caller kept their MDF defence. A player who bet, raised or checked kept every hand."
            )
        if opponent.hand and opponent.holds is None:
            said.append("Give the opponent's range to see this hand's equity.")
        if sizes and self.answers.has_all_in and any(size.ev is None for size in sizes):
            said.append("A player is all-in and cannot fold, so a size has no EV here.")
        if (
            sizes
            and opponent.holds is not None
            and opponent.calls is None
            and (self._has_read or not self._street)
        ):
            against = "a random hand" if opponent.hero_range is None else "your range"
            said.append(f"{seat} is taken to call with the best hands against {against}, at exactly MDF.")
            said.append(
                advice(
                    "Against that defence every pure bluff earns about nothing, so no size is called best."
                    " Put in a read with {folds} or {calls}."
                )
                if folds is None
                else advice(
                    "Your fold rate changes how often they call, not with what: {calls} sets the hands."
                )
            )
        if sizes and opponent.hand and self.is_solved and self._has_read:
            said.append(EV_SCOPE)
        return said

    def assumptions(self, sizes: Sequence[PricedSize]) -> list[str]:
        said, opponent = [*self._notes, *(self.defence.notes if self.defence else ())], self._opponent
        if sizes and self._others and (self._has_read or not self.is_solved):
            said.append("Each opponent folds by their own range, and an EV assumes one caller.")
        if self.is_solved and sizes and not self._has_read:
            said.append("Each size is met by the solver's answer, and its EV counts all later betting.")
        elif opponent.hand and (opponent.holds or opponent.calls) and not self.is_solved:
            said.append(EV_SCOPE)
        return said

    def _ranges(self, asked: Asked, totals: Sequence[Decimal]) -> "SpotRanges | SolvedRanges | WorkedRanges":
        line, typed = self._line, (asked.hero_range, asked.villain_range)
        if asked.solution is not None:
            if any(given is not None for given in (*typed, asked.from_street)):
                fix = advice("Leave out {hero_range}, {villain_range} and {from_street}.")
                raise RangeError("A solution gives both ranges already.", fix=fix, argument="solution")
            from foldline.study.spots.spot_solution import SolvedRanges  # the solver is slow to load

            return SolvedRanges(line, asked.solution)
        if asked.is_worked_out and not self._by_mdf:
            from foldline.study.spots.spot_worked import WorkedRanges

            ranges = WorkedRanges(line, *typed, asked.from_street, self._asked.solver(), self._hand, totals)
            self._worked, self._street = ranges.worked, ranges.street
            return ranges
        start = Street.PREFLOP if asked.is_worked_out and asked.from_street is None else asked.from_street
        return SpotRanges(line, *typed, start, thread_count(self._asked.threads))

    @cached_property
    def _others(self) -> dict[int, Range]:
        """The ranges of those beside hero and the opponent, which nobody can type."""
        table = self._table
        seats = [seat for seat in table.live if seat not in (table.hero, table.opponent())]
        if self._opponent.holds is None or not seats:
            return {}
        held = {seat: self._held.get(seat, Range("random")) for seat in seats}
        acted = [
            seat
            for seat in seats
            if seat not in self._held and any(each.seat == seat for each in table.actions)
        ]
        if acted:
            from foldline.study.game.line_ranges import LineRanges, mdf_ranges

            threads = self._asked.threads
            found = (
                mdf_ranges(self._line, acted, threads)[0]
                if self._by_mdf
                else LineRanges(self._line, self._asked.solver()).held()
            )
            held |= {seat: found[seat] for seat in acted}
            names = " and ".join(table.setup.seats[seat] for seat in acted)
            self._notes = [*self._notes, f"Worked out along the line, roughly: the range of {names}."]
        return held

    @cached_property
    def _also_in(self) -> list[int]:
        """Those beside the opponent who are in for this street's wager."""
        table, most = self._table, max(self._table.bets)
        seats = (seat for seat in table.live if seat not in (table.hero, table.opponent()))
        found = [seat for seat in seats if table.bets[seat] == most or not table.stacks[seat]]
        return found if found and self._others else []

    def _opponent_at(self, seat: int, hands: Range | None) -> Opponent:
        hero = self._held.get(self._table.hero)
        return Opponent(self._hand, self._table.board, hands, self._calls, hero, self._asked.threads)

    @cached_property
    def _equity(self) -> float | None:
        theirs = self._opponent.holds
        if not self._hand or theirs is None:
            return None
        if not self._also_in:
            return self._opponent.equity_against(theirs)
        from foldline.showdown.multiway import multiway

        ranges = [only(self._hand), theirs, *(self._others[seat] for seat in self._also_in)]
        return multiway(ranges, self._table.board, (), _SAMPLING_ERROR, 0, self._asked.threads).equities[0]

    def _defence(self, hero: Range | None) -> Defence | None:
        table, theirs = self._table, self._opponent.holds
        if hero is None or not (wager := table.decision().to_defend):
            return None
        if theirs is None or not self._also_in:
            return defence_against(wager, hero, theirs, table.board, self._asked.threads)
        from foldline.study.game.rough_street import defenders

        field = [theirs, *(self._others[seat] for seat in self._also_in)]
        return shared_defence(wager, hero, field, table.board, defenders(table))

    def _verdict(self, hand: Cards) -> Verdict:
        table, street = self._table, self._street
        against = [table.setup.seats[seat] for seat in sorted([table.opponent(), *self._also_in])]
        choice = street.choice(len(street.actions), hand) if street else None
        unsolved = street.reason if street else ""
        return judge(hand, table, self._opponent, self._equity, against, self.defence, choice, unsolved)

    def _outside(self) -> str:
        cards = format_cards(self._hand or ())
        if self._worked:
            return f"The solver does not bring {cards} here this way. It is judged as if it did."
        return f"{cards} is not in your range here; it is judged as if it were."

    def _bluff_catching(self, seat: str) -> list[str]:
        verdict, table = self.verdict, self._table
        if not (
            verdict and verdict.ev_showdown is not None and self.defence and table.street is Street.RIVER
        ):
            return []
        if abs(verdict.ev_showdown) > _NEAR * float(table.pot):
            return []
        return [
            f"This turns on how often {seat} bluffs, and here that is as often as a solver does."
            " Fold to a player who bluffs less, and call one who bluffs more."
        ]
