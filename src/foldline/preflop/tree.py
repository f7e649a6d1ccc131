"""The preflop betting tree, from any point of a hand, by the rules of `Table`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

from foldline.core.amounts import format_exact
from foldline.core.errors import TreeError
from foldline.core.messages import advice
from foldline.formula import Formula
from foldline.table import Action, Move, Table

Script: TypeAlias = Callable[[Table], Decimal | None]  # the size of a raise, where it has one

MAX_NODES = 250_000
MAX_BLINDS = 5_000  # of an effective stack: nine of them fit the 16 bits in which a chart keeps an EV
MOST_IN_A_POT = 3
_SHOVE_POTS = 8  # all-in is a real choice up to this many times the pot after a call
_COMMITTED = Decimal("0.4")  # a raise of more of the effective stack leaves no fold, so it is all-in
_SHORT_BB, _MIDDLING_BB = 25, 40


@dataclass(frozen=True)
class Rules:
    push_fold: bool = False
    script: Script | None = None
    script_name: str = ""  # all that decides its sizes, as text, for the cache


@dataclass(slots=True, eq=False)
class Node:
    seat: int  # -1 where the betting is over
    path: str  # kinds of action from the first, a letter each: f, x, c, r, and a for all-in
    actions: list[str] = field(default_factory=list)
    children: list[int] = field(default_factory=list)
    table: Table | None = None  # where the betting is over


def kind_of(action: Action, table: Table) -> str:
    """`table` is before the action. A raise that covers every opponent is an all-in."""
    return ("a" if action.total >= effective_total(table) else "r") if action.is_wager else str(action.kind)


def effective_total(table: Table) -> Decimal:
    totals = [table.bets[seat] + table.stacks[seat] for seat in table.live if seat != table.hero]
    return min(table.bets[table.hero] + table.stacks[table.hero], max(totals))


def build_tree(table: Table, path: str, rules: Rules, played: Sequence[Action] = ()) -> list[Node]:
    """Parents come before children. The actions in `played` follow `table`, and are in the tree exactly."""
    if sorted(table.setup.stacks)[-2] > MAX_BLINDS * table.setup.bb:
        cause = f"The stacks are too deep for the preflop solver: the limit is {MAX_BLINDS:,} big blinds."
        raise TreeError(cause, fix="Check the blinds and the stacks.", argument="line")
    nodes: list[Node] = []
    sizes: dict[object, Decimal] = {}

    def add(table: Table, path: str, played: Sequence[Action] | None) -> int:
        number = len(nodes)
        if number == MAX_NODES:
            fix = advice("Use fewer seats or larger sizes, or {push_fold}.")
            raise TreeError(f"The preflop tree is too large: the limit is {MAX_NODES:,} nodes.", fix=fix)
        if table.to_act is None:
            nodes.append(Node(-1, path, table=table))
            return number
        nodes.append(node := Node(table.to_act, path))
        next_played = kind_of(played[0], table) if played else ""
        for kind, total in options_at(table, rules, sizes, played).items():
            after = table.copy()
            action = after.act(Move.RAISE if total else kind, total)
            node.actions.append(f"r{format_exact(total)}" if total else str(action))
            node.children.append(
                add(after, path + kind, played[1:] if played and kind == next_played else None)
            )
        return number

    add(table, path, played)
    return nodes


def options_at(
    table: Table, rules: Rules, sizes: dict[object, Decimal], played: Sequence[Action] | None
) -> dict[str, Decimal | None]:
    """By kind, with the total of a raise. `played` is None off the line, where the tree is cut harder."""
    hero, owed, on_line = table.hero, table.to_call, played is not None
    raises = sum(action.is_wager for action in table.actions)
    entered = {action.seat for action in table.actions if action.kind in (Move.CALL, Move.RAISE)}
    bet, is_new = table.bets[hero] + owed, hero not in entered
    in_pot = sum(
        not table.stacks[seat] or (seat in entered and table.bets[seat] >= bet)
        for seat in table.live
        if seat != hero
    )
    crowded = is_new and raises > 1 and len(entered.intersection(table.live)) >= MOST_IN_A_POT
    all_in, most = table.bets[hero] + table.stacks[hero], effective_total(table)
    may_raise = table.why_not(Move.RAISE, all_in) is None
    if rules.push_fold:
        calls = not may_raise
    elif not raises:
        calls = bool(entered) or hero == len(table.bets) - 2 or not may_raise
    else:
        calls = not (is_new and raises > 1 and may_raise and table.stacks[table.last_aggressor or 0])
    # The big blind sees a limped flop for nothing, so it has a place kept.
    room = (
        in_pot + (not raises and hero < len(table.bets) - 1 and len(table.bets) - 1 in table.live)
        < MOST_IN_A_POT
    )
    options: dict[str, Decimal | None] = {"f": None} if owed else {"x": None}
    if owed and (
        (calls and room and not crowded)
        or (on_line and not played and (raises or entered) and not rules.push_fold)
    ):
        options["c"] = None
    if may_raise and (
        on_line or not (crowded or (not room and not table.stacks[table.last_aggressor or hero]))
    ):
        size = None if rules.push_fold else _size(table, rules, raises, most, sizes)
        if size is not None and size < most:
            options["r"] = size
        if "r" not in options or most <= _SHOVE_POTS * (table.pot + owed):
            options["a"] = all_in
    if played:
        action = played[0]
        options[kind_of(action, table)] = action.total if action.is_wager else None
    return {kind: options[kind] for kind in "fxcra" if kind in options}


def _size(
    table: Table, rules: Rules, raises: int, most: Decimal, sizes: dict[object, Decimal]
) -> Decimal | None:
    if rules.script and (own := rules.script(table)) is not None:
        return own
    if raises > 2:
        return None
    formula = _usual_formula(table, raises, most)
    wagers = tuple(action.total for action in table.actions if action.is_wager)
    callers = sum(bet == max(table.bets) for bet in table.bets)
    # A decision is slow to make, and these are all that the usual formulas read of it.
    if (key := (formula, wagers, callers, table.hero, table.bets[table.hero])) not in sizes:
        sizes[key] = table.decision().amount(Formula.size(formula))
    return sizes[key] if sizes[key] <= _COMMITTED * most else None


def _usual_formula(table: Table, raises: int, most: Decimal) -> str:
    hero, seats, raiser = table.hero, len(table.bets), table.last_aggressor
    depth = most / max(table.setup.bb, table.setup.straddle)
    if raiser is None:
        short = 0.5 if depth <= _SHORT_BB else 0.3 if depth <= _MIDDLING_BB else 0
        return f"raise*({(3 if hero >= seats - 2 else 2.5) - short:g}+nc)"
    if raises > 1:
        return "raise*(2.3+nc/2)"
    times = 3 if (raiser, hero) == (seats - 2, seats - 1) else 3.4 if table.in_position(hero, raiser) else 4.4
    return f"raise*({min(times, 3 if depth <= _SHORT_BB else 3.6 if depth <= _MIDDLING_BB else times)}+nc)"
