"""One hand on the practice table: dealt and played out, or replayed."""

from collections.abc import Mapping
from decimal import Decimal
from random import Random
from typing import Protocol, Self

from foldline.core.amounts import AmountLike
from foldline.core.cards import DECK, Cards, CardsLike, Street, parse_hand, require_distinct
from foldline.core.errors import IllegalActionError, LineError
from foldline.profile.situation import Situation, situation_of_seat
from foldline.study.game.hand import RealResult
from foldline.study.line_building import deal_next
from foldline.study.playing.practice_outcome import Outcome, as_it_fell, outcome_of
from foldline.table import Action, Line, Move, Setup, Table


class Opponents(Protocol):
    """Whatever plays the seats that the user does not."""

    def choose(self, table: Table, cards: Cards, rng: Random) -> tuple[Move, Decimal | None]:
        """The move of the seat to act, which holds `cards`. An amount is a total for the street."""


class Practice:
    """Start with `deal` or `replay`. Then `step` until it is the user's turn, `act`, and so on."""

    def __init__(
        self,
        table: Table,
        hands: Mapping[int, Cards],
        board: Cards,
        hero: int | None,
        others: Opponents | Line,
        rng: Random,
    ) -> None:
        self.table = table  # `undo` puts another here, so do not keep it
        self.hero = hero
        self._hands, self._board, self._others, self._rng = hands, board, others, rng
        self._turns: list[Table] = []
        self._result: RealResult | None = None

    @classmethod
    def deal(
        cls,
        setup: Setup,
        *,
        hero: int | None = None,
        seed: int | None = None,
        opponents: Opponents | None = None,
        line: Line | None = None,
        cards: Mapping[int, CardsLike] | None = None,
    ) -> Self:
        """Shuffle and deal. With no `hero` the user acts for every seat.

        Play starts at the end of `line`, and the seats in `cards` get those cards.
        """
        from foldline.study.playing.opponents import SolverOpponents  # it loads Numba

        if line is not None and line.setup != setup:
            raise LineError(f"The line is played at {line.setup}, not at {setup}.", fix="Give its own setup.")
        if hero is not None:
            _require_player(setup, hero)
        table, rng = line.table() if line else Table(setup), Random(seed)
        hands = _read_hands(setup, cards or {}, table.board)
        seen = set(table.board).union(*hands.values())
        deck = [card for card in DECK if card not in seen]
        rng.shuffle(deck)
        for seat, stack in enumerate(setup.stacks):
            if stack and seat not in hands:
                hands[seat] = parse_hand((deck.pop(), deck.pop()))
        board = (*table.board, *deck)[: Street.RIVER.board_size]
        return cls(table, hands, board, hero, opponents or SolverOpponents(), rng)

    @classmethod
    def replay(
        cls, line: Line, cards: Mapping[int, CardsLike], hero: int, result: RealResult | None = None
    ) -> Self:
        """Follow a real hand, stopping at each of hero's turns. `cards` has the hands that are known.

        Without the history's `result`, the pot is paid by the cards.
        """
        _require_player(line.setup, hero)
        hands = _read_hands(line.setup, cards, line.board)
        practice = cls(Table(line.setup), hands, line.board, hero, line, Random())
        practice._result = result
        return practice

    @property
    def line(self) -> Line:
        return Line.of(self.table)

    @property
    def cards(self) -> dict[int, Cards]:
        """The hands that the user may see: hero's, and the others' once no more betting is possible."""
        table = self.table
        betting_done = table.is_over or (
            table.needs_cards and sum(bool(table.stacks[seat]) for seat in table.live) < 2
        )
        shown = table.live if betting_done and len(table.live) > 1 else ()
        return {
            seat: hand for seat, hand in self._hands.items() if self.hero in (None, seat) or seat in shown
        }

    @property
    def is_replay(self) -> bool:
        return isinstance(self._others, Line)

    @property
    def is_over(self) -> bool:
        """The hand is over, or a replay has reached the end of its record."""
        return self.table.is_over or self.line == self._others

    @property
    def users_turn(self) -> bool:
        seat = self.table.to_act
        return seat is not None and self.hero in (None, seat) and not self.is_over

    @property
    def next_real_action(self) -> Action | None:
        """In a replay, what the seat to act really did."""
        if not isinstance(self._others, Line) or self.table.to_act is None or self.is_over:
            return None
        return self._others.actions[len(self.table.actions)]

    @property
    def can_undo(self) -> bool:
        return bool(self._turns)

    @property
    def outcome(self) -> Outcome | None:
        if not self.is_over:
            return None
        by_cards = outcome_of(self.table, self._hands)
        return by_cards if self._result is None else as_it_fell(by_cards, self.table, self._result)

    def act(self, move: Move | str, amount: AmountLike | None = None) -> Action:
        """Play the user's action. `amount` is a total for the street. A replay takes only the real action."""
        if self.is_replay and self.is_over:
            raise IllegalActionError("The replay is over.")
        name = self.table.setup.seats[self.table.hero]
        if not self.users_turn:
            raise IllegalActionError(f"It is {name}'s turn, not yours.")
        before, real = self.table.copy(), self.next_real_action
        if real and before.copy().act(move, amount) != real:
            raise IllegalActionError(f"A replay follows the real hand, where {name} played {real}.")
        action = self.table.act(move, amount)
        self._turns.append(before)
        return action

    def play_real_action(self) -> Action:
        """At hero's turn in a replay, do what hero did."""
        if not (real := self.next_real_action):
            raise IllegalActionError("There is no real action to play here.")
        return self.act(*_as_move(real))

    def think(self) -> tuple[Move, Decimal | None] | None:
        """The move of the opponent to act, if there is one. It may take a solve, and it plays nothing."""
        table = self.table
        if self.users_turn or self.is_over or table.needs_cards:
            return None
        if isinstance(self._others, Line):
            return _as_move(self._others.actions[len(table.actions)])
        return self._others.choose(table.copy(), self._hands[table.hero], self._rng)

    def step(self, thought: tuple[Move, Decimal | None] | None = None) -> bool:
        """Play one opponent's action, or deal one street. False at the user's turn and at the end.

        `thought` is what `think` gave, if it has been asked.
        """
        if self.users_turn or self.is_over:
            return False
        if move := thought or self.think():
            self.table.act(*move)
        else:
            deal_next(self.table, self._board)
        return True

    def undo(self) -> None:
        """Go back to the user's previous turn. The same cards will come."""
        if not self._turns:
            raise IllegalActionError("There is nothing to undo: you have not acted yet.")
        self.table = self._turns.pop()

    def look_on(self, seat: int) -> Situation:
        """What a seat's panels see now. Out of turn, give it to `display` with `hero_acts=False`."""
        _require_player(self.table.setup, seat)
        return situation_of_seat(self.table, seat)


def _as_move(action: Action) -> tuple[Move, Decimal | None]:
    return action.kind, action.total if action.is_wager else None


def _require_player(setup: Setup, seat: int) -> None:
    if seat not in range(len(setup.seats)) or not setup.stacks[seat]:
        players = ", ".join(f"{at} ({name})" for at, name in enumerate(setup.seats) if setup.stacks[at])
        raise LineError(f"No player has seat {seat}.", fix=f"The seats are {players}.")


def _read_hands(setup: Setup, cards: Mapping[int, CardsLike], board: Cards) -> dict[int, Cards]:
    for seat in cards:
        _require_player(setup, seat)
    hands = {seat: parse_hand(hand) for seat, hand in cards.items() if hand}
    require_distinct(board=board, **{f"{setup.seats[seat]}_hand": hand for seat, hand in hands.items()})
    return hands
