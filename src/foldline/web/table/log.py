"""The hand so far, and in a replay what the profile would have bet at each of hero's turns."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby

from foldline.profile.display import Display
from foldline.study.playing.practice import Practice
from foldline.table import Action, Table
from foldline.web.table.units import Units


def actions_html(hand: Practice, units: Units) -> str:
    seats = hand.table.setup.seats
    return "".join(
        f'<div class="table-street"><b>{street.name.title()}</b><div>'
        + "".join(f"<span>{seats[action.seat]} {units.action(action).lower()}</span>" for action in actions)
        + "</div></div>"
        for street, actions in groupby(hand.table.actions, lambda action: action.street)
    )


def comparison_html(hand: Practice, scripted: Callable[[Table], Display], units: Units) -> str:
    """`scripted` gives what the profile shows at a turn."""
    rows = "".join(
        f"<tr><td>{action.street.name.title()}</td><td>{units.action(action)}</td>"
        f"<td>{escape(_would_bet(table, scripted(table), units))}</td></tr>"
        for table, action in _hero_turns(hand)
    )
    head = "<thead><tr><th>Street</th><th>Played</th><th>The profile's size</th></tr></thead>"
    return f'<table class="table-compare">{head}<tbody>{rows}</tbody></table>' if rows else ""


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
