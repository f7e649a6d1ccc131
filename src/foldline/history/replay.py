"""Playing a site's hand by our own rules, and holding the pot against the site's totals."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from foldline.core.amounts import ZERO, format_exact
from foldline.core.cards import Cards, Street, require_distinct
from foldline.core.errors import FoldlineError, HandError, IllegalActionError, quoted
from foldline.history.hand import Act, Hand, Total, Uncalled, Verb
from foldline.history.raking import MOST_RAKE, with_rake
from foldline.history.reading import SkipError, SkipKind
from foldline.history.seating import Order, orders, setup_for
from foldline.history.winnings import winnings
from foldline.table import Line, Move, Table

# Reading a member from an enum class is slow, and these are read at every action.
_FOLDS, _CHECKS, _CALLS, _RAISES_TO = Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.RAISE_TO
_FOLD, _CHECK, _CALL = Move.FOLD, Move.CHECK, Move.CALL
_EITHER, _OUT = Uncalled.EITHER, Uncalled.OUT
_BOARD_SIZES = tuple(street.board_size for street in Street)


@dataclass(frozen=True, slots=True)
class Played:
    """A hand that adds up."""

    hand: Hand
    line: Line
    players: Order  # by the line's seats
    total_pot: Decimal  # with rake and house money, without uncalled bets
    rake: Decimal | None
    notes: tuple[str, ...]
    # By the line's seats: what was collected, less all that was put in. None where it cannot be told.
    won: tuple[Decimal, ...] | None = field(default=None, kw_only=True)

    @property
    def won_by_seat(self) -> dict[str, Decimal] | None:
        """By the names of the seats that have a player."""
        if self.won is None:
            return None
        seats = zip(self.line.setup.seats, self.players, self.won, strict=True)
        return {seat: won for seat, name, won in seats if name is not None}


def replay(hand: Hand, *, unfinished: bool = False) -> Played:
    """Raises HandError with the reason when no seating makes the hand legal, or when it does not add up.

    With `unfinished`, a hand may stop at a decision if its format allows that.
    """
    _check_cards(hand)
    first_fault = None
    for loose in (False, True):
        for order in orders(hand):
            try:
                setup, notes = setup_for(hand, order, loose=loose)
                play = _Play(hand, order, Table(setup))
                play.run()
            except FoldlineError as fault:
                first_fault = first_fault or fault
                continue
            if setup.bomb and not hand.run_once:
                notes.append(_two_boards(play.table))
            if (seat := play.table.to_act) is None:
                return _settled(hand, order, play, notes)
            if not unfinished:
                raise HandError(
                    f"The hand stops at a decision, with {quoted(order[seat] or '')} to act."
                    " It can be studied as a spot, but has no result to keep."
                )
            return Played(hand, Line.of(play.table), order, play.table.pot, None, (*hand.notes, *notes))
    if isinstance(first_fault, SkipError):
        raise first_fault
    raise HandError(first_fault.cause if first_fault else "No big blind is posted.")


def _two_boards(table: Table) -> str:
    """Only an all-in before the river can be run twice. Any other second board was there for the betting."""
    if (
        not table.is_over
        or len(table.live) == 1
        or any(each.street is Street.RIVER for each in table.actions)
    ):
        raise HandError("It is a double-board bomb pot, which is another game: each board wins half.")
    return "The bomb pot is taken to be run twice after the all-in, and not dealt with two boards."


def _settled(hand: Hand, order: Order, play: "_Play", notes: list[str]) -> Played:
    table, rake = play.table, hand.rake
    rakes = [_check_total(total, table.pot, play.put_in) for total in hand.totals]
    won, taken, said = winnings(hand, order, table, play.put_in, play.leaving)
    if rake is None:
        rake = next((implied for implied in rakes if implied is not None), None)
        if rake is not None and taken is not None:  # which knows best where the uncalled bet is
            rake = max(ZERO, taken - (hand.fees or ZERO))
    setup = table.setup
    if rake and not hand.tournament:
        setup = with_rake(setup, rake, table.pot, flop=bool(table.board))
    line = Line(setup, tuple(table.actions), table.board)
    return Played(hand, line, order, table.pot, rake, (*hand.notes, *notes, *said), won=won)


class _Play:
    def __init__(self, hand: Hand, order: Order, table: Table) -> None:
        self._hand, self._order, self.table = hand, order, table
        self._seats = {name: seat for seat, name in enumerate(order) if name is not None}
        self.leaving: set[int] = set()  # folded out of turn
        # All chips that were pushed in, by the site's figures: the pot with every uncalled bet.
        self.put_in = table.pot + table.returned

    @cached_property
    def _last_turn(self) -> dict[str, int]:
        return {act.name: number for number, act in enumerate(self._hand.acts)}

    def run(self) -> None:
        table, hand = self.table, self._hand
        for number, act in enumerate(hand.acts):
            seat = self._seats[act.name]
            if table.to_act != seat or table.street is not act.street:
                self._catch_up(act, seat, number)
            if table.to_act == seat:
                if act.verb is _FOLDS:
                    table.act(_FOLD)
                elif act.verb is _CHECKS:
                    table.act(_CHECK)
                else:
                    self._put_in(act, seat)
            elif act.verb is Verb.FOLD:
                self.leaving.add(seat)
            elif table.to_act is not None or act.verb is Verb.RAISE_TO or act.amount:
                self._out_of_turn(act, seat)
        self._pass_over(None, len(hand.acts))
        if len(table.live) > 1:
            self._deal_to(Street.of(hand.board))
        if hand.may_stop and table.to_act is not None and table.board == hand.board and not hand.winners:
            return
        # A site may fold an absent player who is all-in, and then deals no more cards.
        forfeited = table.to_act is None and len(set(table.live) - self.leaving) == 1
        if not (table.is_over or forfeited):
            raise SkipError(
                "The hand is cut off: the betting or the board is not finished.", SkipKind.CUT_OFF
            )
        if out := [name for name in hand.winners if self._seats.get(name) not in table.live]:
            raise HandError(f"{quoted(min(out))} is paid, but is not in the hand at the end.")

    def _catch_up(self, act: Act, seat: int, number: int) -> None:
        table = self.table
        if table.street < act.street:
            self._pass_over(None, number)
            if table.to_act is not None:
                raise HandError(f"The {act.street} comes while {self._name(table.to_act)} is still to act.")
            if not table.is_over:
                self._deal_to(act.street)
        self._pass_over(seat, number, absent=act.verb is not _FOLDS)

    def _pass_over(self, until: int | None, number: int, *, absent: bool = True) -> None:
        """Fold those who folded out of turn, and those who left without a word."""
        table, hand = self.table, self._hand
        while (seat := table.to_act) is not None and seat != until:
            name = self._order[seat] or ""
            # Without a winner to show that the hand ended, silence at its end means that it is cut off.
            gone = self._last_turn.get(name, -1) < number and name not in hand.winners
            if seat in self.leaving or (absent and gone and (number < len(hand.acts) or hand.winners)):
                table.act(Move.FOLD)
            elif not table.to_call and absent and not table.can_be_called:
                table.act(Move.CHECK)
            else:
                return

    def _put_in(self, act: Act, seat: int) -> None:
        table, verb, amount = self.table, act.verb, act.amount
        owed, before = table.to_call, table.bets[seat]
        added = owed if amount is None else amount - before if verb is _RAISES_TO else amount
        self.put_in += added
        if added > owed and verb is not _CALLS and table.can_be_called:
            table.act(table.wager_move, before + added)
        elif added == owed or (added > owed and not table.can_be_called):
            table.act(_CALL if owed else _CHECK)  # what nobody can match comes straight back
        else:
            paid, due = format_exact(added), format_exact(owed)
            raise HandError(f"{self._name(seat)} puts in {paid} on the {act.street}, where a call is {due}.")

    def _out_of_turn(self, act: Act, seat: int) -> None:
        """Some sites let a player complete a blind that nobody left can match."""
        table = self.table
        with_chips = [other for other in table.live if table.stacks[other]]
        if table.to_act is not None or with_chips != [seat] or act.verb is Verb.RAISE_TO:
            raise IllegalActionError(f"{self._name(seat)} acts out of turn on the {act.street}.")
        self.put_in += act.amount or ZERO

    def _deal_to(self, street: Street) -> None:
        table, board = self.table, self._hand.board
        while table.street < street and table.to_act is None:
            size = _BOARD_SIZES[table.street + 1]
            if len(board) < size:
                raise SkipError(
                    f"The hand is cut off: the {Street(table.street + 1)} is missing.", SkipKind.CUT_OFF
                )
            table.deal(board[len(table.board) : size])
            if self.leaving:
                self._pass_over(None, 0, absent=False)

    def _name(self, seat: int) -> str:
        return quoted(self._order[seat] or "")


def _check_cards(hand: Hand) -> None:
    if len(hand.board) not in (0, 3, 4, 5):
        raise HandError(f"A board has 3, 4 or 5 cards, and this one has {len(hand.board)}.")
    if set(map(len, hand.cards.values())) - {2}:
        raise SkipError("It is not hold'em: a player has other than two cards.", SkipKind.OTHER_GAME)
    dealt: Cards = sum(hand.cards.values(), hand.board)
    if len(set(dealt)) != len(dealt):
        try:
            require_distinct(hand=dealt)
        except FoldlineError as fault:
            raise HandError(fault.cause) from None


def _check_total(total: Total, pot: Decimal, put_in: Decimal) -> Decimal | None:
    """Gives the rake, where the total implies one."""
    expected: tuple[Decimal, ...] = (pot, put_in)
    if total.uncalled is not _EITHER:
        expected = (pot if total.uncalled is _OUT else put_in,)
    if total.amount in expected and not total.tolerance:
        return ZERO if total.after_rake else None
    allowed = total.tolerance + (MOST_RAKE * pot if total.after_rake else ZERO)
    gaps = [
        amount - total.amount for amount in expected if -total.tolerance <= amount - total.amount <= allowed
    ]
    if not gaps:
        raise HandError(
            f"It does not add up: the actions make {format_exact(expected[0])},"
            f" but {total.name} makes {format_exact(total.amount)}."
        )
    return max(ZERO, min(gaps)) if total.after_rake else None
