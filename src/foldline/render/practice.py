"""What the practice table says: whose turn it is, which rule fired, the hand so far, and who won."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from itertools import groupby

from foldline.core.amounts import format_amount, format_exact
from foldline.profile.display import Display, Offer
from foldline.profile.entries import Highlight
from foldline.render import blocks
from foldline.study.playing.practice import Practice
from foldline.study.playing.practice_outcome import Outcome, WonPot
from foldline.table import Action, Move, Table

_NUMBER = re.compile(r"\d*[.,]?\d+")


@dataclass(frozen=True)
class Units:
    """Amounts as the table shows them: in chips or in big blinds."""

    bb: Decimal | None = None  # None: chips

    def __call__(self, amount: Decimal) -> str:
        return f"{format_amount(amount / self.bb)}bb" if self.bb else format_exact(amount)

    def formula(self, typed: str) -> str:
        """A plain number is in the units on show."""
        return f"{typed.replace(',', '.')}bb" if self.bb and _NUMBER.fullmatch(typed) else typed

    def wager(self, move: Move, total: Decimal) -> str:
        return f"{'Bet' if move is Move.BET else 'Raise to'} {self(total)}"

    def action(self, action: Action) -> str:
        if action.is_wager:
            return self.wager(action.kind, action.total)
        return f"Call {self(action.added)}" if action.kind is Move.CALL else action.kind.name.title()


def turn_words(hand: Practice, units: Units) -> str:
    if hand.is_over:
        return "The hand is over"
    if hand.table.to_act is None:
        return "Dealing"
    seat = hand.table.setup.seats[hand.table.to_act]
    if not hand.users_turn:
        return f"Waiting for {seat}" if hand.is_replay else f"{seat} is thinking"
    if real := hand.next_real_action:
        return f"Hero's turn in the {seat}. Played: {units.action(real)}"
    return f"{seat} to act" if hand.hero is None else f"Your turn in the {seat}"


def rule_words(rule: Offer | None) -> str:
    if rule is None:
        return "No rule applies, so the box holds the minimum."
    name = rule.entry.name.capitalize()
    if rule.size is None:
        return f"{name} failed, so the box holds the minimum."
    return " ".join([f"{name} fired: {rule.size.formula}.", *rule.size.notes, *rule.size.warnings])


def highlight_html(shown: Display, highlights: Sequence[Highlight]) -> str:
    parts = [
        f'<span class="failed">{escape(f"{entry.name}: {shown.errors[entry.name].cause}")}</span>'
        for entry in highlights
        if entry.name in shown.errors
    ]
    if lit := shown.highlight:
        why = f": {lit.filters.when.text}" if lit.filters.when else " is on"
        parts.insert(0, f"<span><i></i>{escape(lit.name.capitalize() + why)}</span>")
    return "".join(parts)


def outcome_html(outcome: Outcome, seats: Sequence[str], units: Units) -> str:
    pots = "".join(
        f'<div class="tile" data-figure="{name}"><span>{name}</span><strong>{units(pot.amount)}</strong>'
        f"<b>{_winners(pot, outcome, seats)}</b>"
        f"<small>Open to {', '.join(seats[seat] for seat in pot.eligible)}</small></div>"
        for name, pot in zip(_pot_names(len(outcome.pots)), outcome.pots, strict=True)
    )
    nets = [
        f"{seat} {'+' if net > 0 else '−'}{units(abs(net))}"
        for seat, net in zip(seats, outcome.net or (), strict=False)
        if net
    ]
    rake = [f"Rake {units(outcome.rake)}"] if outcome.rake else []
    cashed_out = [f"{seats[seat]} cashed out" for seat in outcome.cashed_out]
    summary = outcome.note or " · ".join(nets + rake + cashed_out)
    return f'<div class="tiles table-pots">{pots}</div><div class="table-net">{escape(summary)}</div>'


def _pot_names(count: int) -> list[str]:
    return ["Pot"] if count == 1 else ["Main pot", *(f"Side pot {number}" for number in range(1, count))]


def _winners(pot: WonPot, outcome: Outcome, seats: Sequence[str]) -> str:
    if not pot.winners:
        return "Winner unknown"
    held = outcome.categories.get(pot.winners[0])
    verb = "wins" if len(pot.winners) == 1 else "split it"
    return f"{' and '.join(seats[seat] for seat in pot.winners)} {verb}" + (f": {held}" if held else "")


def actions_html(hand: Practice, units: Units) -> str:
    seats = hand.table.setup.seats
    return "".join(
        f'<div class="table-street"><b>{street.name.title()}</b><div class="buttons">'
        + "".join(f"<span>{seats[action.seat]} {units.action(action).lower()}</span>" for action in actions)
        + "</div></div>"
        for street, actions in groupby(hand.table.actions, lambda action: action.street)
    )


def comparison(hand: Practice, scripted: Callable[[Table], Display], units: Units) -> list[blocks.Table]:
    """A replay's real actions beside the profile's. `scripted` gives what the profile shows at a turn."""
    rows = [
        (action.street.name.title(), units.action(action), _would_bet(table, scripted(table), units))
        for table, action in (_hero_turns(hand) if hand.is_replay else ())
    ]
    return [blocks.Table(("Street", "Played", "The profile's size"), rows, words=range(3))] if rows else []


def _hero_turns(hand: Practice) -> Iterator[tuple[Table, Action]]:
    yield from ((table, action) for table, action in hand.line.replay() if action.seat == hand.hero)
    if hand.users_turn and (real := hand.next_real_action):
        yield hand.table, real


def _would_bet(table: Table, shown: Display, units: Units) -> str:
    if shown.betbox is None:
        return "No raise is allowed"
    if (rule := shown.rule) is None:
        return "No rule applies"
    if rule.error:
        return f"{rule.entry.name}: {rule.error.cause}"
    return f"{units.wager(table.wager_move, shown.betbox)} ({rule.entry.name})"
