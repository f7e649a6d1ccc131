"""What the table says: whose turn it is, which rule fired, why the frame is lit, and who won."""

from collections.abc import Sequence
from html import escape

from foldline.profile.display import Display, Offer
from foldline.profile.entries import Highlight
from foldline.study.playing.practice import Practice
from foldline.study.playing.practice_outcome import Outcome, WonPot
from foldline.web.table.units import Units


def turn_words(hand: Practice, units: Units) -> str:
    if hand.is_over:
        return "The hand is over"
    if hand.table.to_act is None:
        return "Dealing"
    seat = hand.table.setup.seats[hand.table.to_act]
    if not hand.users_turn:
        return f"Waiting for {seat}"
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
    summary = outcome.note or " · ".join(nets + rake)
    return f'<div class="tiles table-pots">{pots}</div><div class="table-net">{escape(summary)}</div>'


def _pot_names(count: int) -> list[str]:
    return ["Pot"] if count == 1 else ["Main pot", *(f"Side pot {number}" for number in range(1, count))]


def _winners(pot: WonPot, outcome: Outcome, seats: Sequence[str]) -> str:
    if not pot.winners:
        return "Winner unknown"
    held = outcome.categories.get(pot.winners[0])
    verb = "wins" if len(pot.winners) == 1 else "split it"
    return f"{' and '.join(seats[seat] for seat in pot.winners)} {verb}" + (f": {held}" if held else "")
