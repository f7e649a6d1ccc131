"""The rules of betting: a hand in progress."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from decimal import Decimal
from typing import Self

from foldline.core.amounts import ZERO, AmountLike, format_exact, parse_amount
from foldline.core.cards import Card, Cards, CardsLike, Street, parse_cards, require_distinct
from foldline.core.errors import IllegalActionError, quoted
from foldline.odds import NO_RAKE, Wager
from foldline.odds.prize_price import Tournament
from foldline.table.action import Action, Move
from foldline.table.decision import Decision
from foldline.table.pots import Pot, pot_up_to, share_out, split_pots
from foldline.table.seats import MAX_SEATS, postflop_order
from foldline.table.setup import Posting, Setup

# Reading a member from an enum class is slow, and these are read at every action.
_FOLD, _CHECK, _CALL, _BET, _RAISE = Move.FOLD, Move.CHECK, Move.CALL, Move.BET, Move.RAISE
_STREETS, _PREFLOP, _RIVER = tuple(Street), Street.PREFLOP, Street.RIVER
_MOVES = {move.value: move for move in Move}
# By the number of seats, then by the seat to start from, which may be one past the last.
_CLOCKWISE = [
    [(*range(first, players), *range(first)) for first in range(players + 1)]
    for players in range(MAX_SEATS + 1)
]


class Table:
    """A hand that changes through `act` and `deal`. Read its attributes; do not write to them.

    Seats are numbers in `setup.seats`. `pot` includes this street's `bets`, and `stacks` are the chips
    behind. When a round of betting ends, `bets` are cleared and an uncalled part is returned.
    """

    def __init__(self, setup: Setup) -> None:
        players = len(setup.seats)
        self.setup = setup
        self.street = _PREFLOP
        self.board: Cards = ()
        self.pot = ZERO
        self.stacks = list(setup.stacks)
        self.bets = [ZERO] * players
        self.folded = [False] * players
        self.live = tuple(range(players))
        if not all(setup.stacks):
            self.folded = [not stack for stack in setup.stacks]
            self.live = tuple(seat for seat in self.live if setup.stacks[seat])
        self.returned = ZERO  # the uncalled bets so far
        self.actions: list[Action] = []
        self.to_act: int | None = None
        self.last_aggressor: int | None = None
        self._paid = [ZERO] * players  # over the whole hand, for side pots
        self._dead = ZERO  # such as a big blind's ante: it buys no share of a side pot
        self._with_chips = len(self.live)
        bet, first = self._post_forced_bets()
        self._street_pot = self._antes = self.pot - sum(self.bets)
        self._open_round(bet, first)
        if setup.bomb:
            self._close_round()

    @property
    def is_over(self) -> bool:
        """One player is left, or the river's betting is done."""
        return self.to_act is None and (len(self.live) == 1 or self.street is _RIVER)

    @property
    def needs_cards(self) -> bool:
        """This street's betting is done, and another street follows."""
        return self.to_act is None and not self.is_over

    @property
    def hero(self) -> int:
        """The seat to act, where there must be one."""
        if self.to_act is None:
            raise IllegalActionError(self._why_no_turn())
        return self.to_act

    @property
    def to_call(self) -> Decimal:
        """What the player to act must add to call."""
        seat = self.hero
        owed, stack = self._owed(seat), self.stacks[seat]
        return stack if stack < owed else owed

    @property
    def wager_move(self) -> Move:
        """What a wager is called here: a bet, or a raise. Preflop the blinds are the first bet."""
        return _RAISE if self._bet else _BET

    @property
    def can_be_called(self) -> bool:
        """Whether the player to act and an opponent both have chips beyond the current bet."""
        seat = self.hero
        return self._reach(seat) > self._bet and self._is_covered(seat)

    def in_position(self, seat: int, against: int) -> bool:
        """Whether `seat` acts after `against` once the flop is out."""
        order = self._postflop_order()
        return order.index(seat) > order.index(against)

    def why_not(self, move: Move | str, amount: AmountLike | None = None) -> str | None:
        """The rule that this action would break, or None. `amount` is a total for the street."""
        seat, kind = self.to_act, _MOVES.get(move)
        if seat is None:
            return self._why_no_turn()
        if kind is _BET or kind is _RAISE:
            return self._why_no_wager(seat) or self._why_not_size(seat, kind, amount)
        if kind is None:
            return f"{quoted(str(move))} is not a move: use f, x, c, b or r."
        if amount is not None:
            return f"A {kind.name.lower()} takes no amount."
        if kind is _CHECK and self._owed(seat):
            return f"{self.setup.seats[seat]} cannot check: there is {format_exact(self.to_call)} to call."
        if kind is _CALL and not self._owed(seat):
            return f"{self.setup.seats[seat]} has nothing to call, and can check instead."
        return None

    def act(self, move: Move | str, amount: AmountLike | None = None) -> Action:
        """Play the next action. `amount` is the total for the street of a bet or a raise."""
        seat, kind, added = self.to_act, _MOVES.get(move), ZERO
        if seat is None:
            raise IllegalActionError(self._why_no_turn())
        owed, stack = self._owed(seat), self.stacks[seat]
        # Most actions are folds, and calls or checks where they are due, which break no rule.
        plain = amount is None and (kind is _FOLD or kind is (_CALL if owed else _CHECK))
        if not plain and (rule := self.why_not(move, amount)):
            raise IllegalActionError(rule)
        if stack < owed:
            owed = stack
        faced = self._faced(seat) if self._wager else None
        if kind is _FOLD:
            self._fold(seat)
        elif kind is _CALL:
            added = self._pay(seat, owed)
            self._callers += (seat,)
        elif amount is not None:
            added = self._pay(seat, _as_total(amount) - self.bets[seat])
        fields = (seat, self.street, kind, self.bets[seat], added, not self.stacks[seat], owed, faced)
        action = tuple.__new__(Action, fields)  # faster than calling the class
        if amount is not None:
            self._note_wager(action)
        self.actions.append(action)
        self._acted_at[seat] = self._bet
        self._pass_turn(seat + 1)
        return action

    def deal(self, cards: CardsLike) -> None:
        """Deal the flop, the turn or the river, and start its betting."""
        if self.to_act is not None:
            name = self.setup.seats[self.to_act]
            raise IllegalActionError(f"No card can be dealt while {name} is still to act.")
        if self.is_over:
            raise IllegalActionError(self._why_no_turn())
        new, street = _as_cards(cards), _STREETS[self.street + 1]
        if len(self.board) + len(new) != street.board_size:
            wanted = "3 cards" if street is Street.FLOP else "1 card"
            raise IllegalActionError(f"The {street} is {wanted}, not {len(new)}.")
        if not set(new).isdisjoint(self.board):
            require_distinct(board=self.board + new)
        self.board += new
        self.street = street
        self._street_pot = self.pot
        self._open_round(ZERO, postflop_order(len(self.bets))[0])

    def copy(self) -> Self:
        """A table in the same state that plays on by itself."""
        twin = copy(self)
        vars(twin).update({name: held[:] for name, held in vars(self).items() if isinstance(held, list)})
        return twin

    def pots(self) -> tuple[Pot, ...]:
        """The main pot, then the side pots."""
        return tuple(split_pots(self._paid, self._dead, self.live, self.stacks))

    def payouts(self, strengths: Mapping[int, int]) -> tuple[Decimal, ...]:
        """What each seat takes from the pot, after rake. The higher strength wins."""
        if not self.is_over:
            raise IllegalActionError("No pot can be paid before the hand is over.")
        setup = replace(self.setup, rake=NO_RAKE) if self._is_unraked else self.setup
        return share_out(self.pots(), strengths, setup, self._postflop_order())

    def opponent(self) -> int:
        """The seat that the player to act is up against."""
        hero, players = self.hero, len(self.bets)
        if self._wager:
            return self._wager.seat
        first_choice = (players - 1, *self._callers) if self.street is Street.PREFLOP else ()
        seats = (*first_choice, *range(hero + 1, players), *range(hero))
        return next(seat for seat in seats if seat != hero and not self.folded[seat])

    def decision(self, betbox: AmountLike | None = None) -> Decision:
        """The spot as the player to act sees it."""
        hero, opponent, setup = self.hero, self.opponent(), self.setup
        hbet, stack = self.bets[hero], self.stacks[hero]
        deepest = max((s for s in self.live if s != hero), key=lambda s: (self._reach(s), self.bets[s]))
        call_pot = pot_up_to(self._paid[hero] + self.to_call, self._paid, self._dead) + self.to_call
        rule = self._why_no_wager(hero)
        return Decision(
            pot=self.pot,
            street_pot=self._street_pot,
            antes=self._antes,
            bet=hbet + self._owed(hero),
            stack=stack,
            eff_stack=max(ZERO, min(stack, self._reach(deepest) - hbet)),
            hbet=hbet,
            sb=setup.sb,
            bb=setup.bb,
            callers=len(self._callers),
            min_wager=min(self._bet + self._full_raise, hbet + stack),
            chip=setup.chip,
            street=self.street,
            streets_left=len(Street) - self.street,
            players=setup.players,
            players_in_hand=len(self.live),
            betbox=None if betbox is None else parse_amount(betbox, "betbox", positive=True),
            rake=setup.rake,
            nfnd=self._is_unraked,
            facing=self._facing(call_pot),
            can_wager=rule is None,
            why_no_wager=rule or "",
            call_pot=call_pot,
            opponent_bet=self.bets[opponent],
            opponent_stack=self.stacks[opponent],
            deepest_bet=self.bets[deepest],
            tournament=self._tournament() if setup.prizes else None,
        )

    def _tournament(self) -> Tournament:
        since = [ZERO] * len(self.bets)
        for action in reversed(self.actions if self._wager else ()):
            since[action.seat] += action.added
            if action.is_wager:
                break
        return Tournament(
            prizes=self.setup.prizes,
            others=self.setup.others,
            names=self.setup.seats,
            began=self.setup.stacks,
            behind=tuple(self.stacks),
            paid=tuple(self._paid),
            since=tuple(since),
            dead=self._dead,
            live=self.live,
            hero=self.hero,
            opponent=self.opponent(),
        )

    @property
    def _is_unraked(self) -> bool:
        """Whether the hand pays no rake if it ends on this street."""
        return self.setup.nfnd and self.street is _PREFLOP

    def _facing(self, call_pot: Decimal) -> Wager | None:
        if not (faced := self._faced(self.hero)):
            return None
        (pot, risk), call = faced, self.to_call
        return Wager(pot, risk, call, call_pot - pot - risk - call, self.setup.rake, self._is_unraked)

    def _faced(self, seat: int) -> tuple[Decimal, Decimal] | None:
        """The pot before the wager that `seat` must answer, and the part of it that can be matched."""
        if not (wager := self._wager):
            return None
        if self.bets[seat] + self.stacks[seat] >= wager.total:
            return self._pot_before_wager, wager.added
        return self._pot_before_wager, wager.added - max(ZERO, wager.total - self._cover(wager.seat))

    def _reach(self, seat: int) -> Decimal:
        """The seat's total on this street if it goes all-in."""
        return self.bets[seat] + self.stacks[seat]

    def _cover(self, seat: int) -> Decimal:
        """The largest total on this street that an opponent of `seat` can match."""
        return max([self.bets[other] + self.stacks[other] for other in self.live if other != seat])

    def _is_covered(self, seat: int) -> bool:
        """Whether an opponent of `seat` has chips beyond the current bet."""
        for other in self.live:  # noqa: SIM110 - any() takes three times as long
            if other != seat and self.bets[other] + self.stacks[other] > self._bet:
                return True
        return False

    def _owed(self, seat: int) -> Decimal:
        # A short blind leaves the full price to pay, but only as far as somebody can match it.
        price = min(self._bet, self._cover(seat)) if self._short_blind else self._bet
        bet = self.bets[seat]
        return price - bet if price > bet else ZERO

    def _postflop_order(self) -> tuple[int, ...]:
        return postflop_order(len(self.bets))

    def _why_no_turn(self) -> str:
        if len(self.live) == 1:
            return f"The hand is over: everyone has folded to {self.setup.seats[self.live[0]]}."
        if self.street is Street.RIVER:
            return "The hand is over: the river's betting is done."
        if self._with_chips < 2:
            return "Nobody is left to act: the hand is all-in, and only cards are to come."
        if self.setup.bomb and self.street is _PREFLOP:
            return "A bomb pot has no betting before the flop: the flop must be dealt first."
        return f"The {self.street} betting is over: the {Street(self.street + 1)} must be dealt next."

    def _why_no_wager(self, seat: int) -> str | None:
        name, acted_at = self.setup.seats[seat], self._acted_at[seat]
        if self._reach(seat) <= self._bet:
            return f"{name} cannot raise: a call is already all-in."
        if not self._is_covered(seat):
            return f"{name} cannot raise: every opponent is all-in or has no chips to call more."
        if acted_at is not None and self._bet - acted_at < self._full_raise and not self.setup.loose:
            return (
                f"{name} can only call or fold: an all-in for less than a full raise "
                f"({format_exact(self._full_raise)} more) does not reopen the betting."
            )
        return None

    def _why_not_size(self, seat: int, kind: Move, amount: AmountLike | None) -> str | None:
        if kind is not self.wager_move:
            return "There is a bet already, so raise." if self._bet else "There is no bet to raise, so bet."
        if amount is None:
            return f"A {kind.name.lower()} needs an amount."
        total, least, most = _as_total(amount), self._bet + self._full_raise, self._reach(seat)
        if total > most:
            return f"{self.setup.seats[seat]} can put in {format_exact(most)} at most."
        if total in (least, most):
            return None
        if total < least and not (self.setup.loose and total > self._bet):
            wager = "raise to" if self._bet else "bet of"
            return f"A {wager} {format_exact(total)} is under the minimum of {format_exact(least)}."
        if total % self.setup.chip:
            return f"{format_exact(total)} cannot be made from chips of {format_exact(self.setup.chip)}."
        return None

    def _post_forced_bets(self) -> tuple[Decimal, int]:
        """Gives the bet to match, and the first seat to act."""
        setup, players = self.setup, len(self.bets)
        if setup.ante or setup.extras:
            own = {seat: amount for kind, seat, amount in setup.extras if kind is Posting.ANTE}
            for seat in self.live:
                self._pay(seat, own.get(seat, setup.ante))
            self.bets = [ZERO] * players
        bet, first = ZERO, 0
        if not setup.bomb:
            self._pay(players - 2, setup.sb)
            self._pay(players - 1, setup.bb)
            bet = setup.bb
        for kind, seat, amount in setup.postings():
            if kind is Posting.DEAD:  # after the blind, which a short stack posts first
                dead = self._pay(seat, amount)
                self._dead += dead
                self.bets[seat] -= dead
                self._paid[seat] -= dead
            elif kind is not Posting.ANTE:
                self._pay(seat, max(ZERO, amount - self.bets[seat]))
                if kind is Posting.STRADDLE:
                    bet, first = max(bet, self.bets[seat]), seat + 1
        self._dead += setup.house
        self.pot += setup.house
        return bet, first

    def _pay(self, seat: int, chips: Decimal) -> Decimal:
        stack = self.stacks[seat]
        if chips >= stack:
            chips = stack
            self._with_chips -= bool(stack)
        self.stacks[seat] = stack - chips
        self.bets[seat] += chips
        self._paid[seat] += chips
        self.pot += chips
        return chips

    def _fold(self, seat: int) -> None:
        self.folded[seat] = True
        place = self.live.index(seat)
        self.live = self.live[:place] + self.live[place + 1 :]
        self._with_chips -= 1

    def _open_round(self, bet: Decimal, first: int) -> None:
        self._bet = bet
        self._full_raise = bet or self.setup.bb
        self._short_blind = bool(bet) and bet > max(self.bets)
        self._wager: Action | None = None
        self._pot_before_wager = ZERO
        self._callers: tuple[int, ...] = ()
        self._acted_at: list[Decimal | None] = [None] * len(self.bets)  # the bet that each last answered
        self._pass_turn(first)

    def _note_wager(self, wager: Action) -> None:
        self._full_raise = max(self._full_raise, wager.total - self._bet)
        self._bet = wager.total
        self._short_blind = False
        self._wager = wager
        self._pot_before_wager = self.pot - wager.added
        self._callers = ()
        self.last_aggressor = wager.seat

    def _pass_turn(self, first: int) -> None:
        if len(self.live) > 1:
            for seat in _CLOCKWISE[len(self.bets)][first]:
                if self.folded[seat] or not self.stacks[seat]:
                    continue
                # Comparing a Decimal with None is slow.
                if (acted_at := self._acted_at[seat]) is not None and acted_at == self._bet:
                    continue
                if self._with_chips > 1 or self._owed(seat):
                    self.to_act = seat
                    return
        self._close_round()

    def _close_round(self) -> None:
        self.to_act = None
        self.bets = [ZERO] * len(self.bets)
        second, most = sorted(self._paid)[-2:]
        if uncalled := most - second:
            seat = self._paid.index(most)
            self._paid[seat] = second
            self.stacks[seat] += uncalled
            self.pot -= uncalled
            self.returned += uncalled


def _as_cards(cards: CardsLike) -> Cards:
    if type(cards) is tuple and set(map(type, cards)) == {Card} and len(set(cards)) == len(cards):
        return cards
    return parse_cards(cards)


def _as_total(amount: AmountLike) -> Decimal:
    return amount if isinstance(amount, Decimal) and amount.is_finite() else parse_amount(amount)
