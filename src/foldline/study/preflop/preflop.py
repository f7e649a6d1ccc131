"""The `preflop` command: the solution where a line ends, and what each size earns there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from threading import Event

import numpy as np

from foldline.core.amounts import format_exact
from foldline.core.cards import CardsLike, Street
from foldline.core.errors import FoldlineError, LineError, concerning, quoted
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import HIDDEN, IF_KNOWN, MERGED, Result
from foldline.core.work import Reporter
from foldline.odds.icm import AmountsLike
from foldline.preflop.classes import COUNTS, Numbers, as_range, pairings
from foldline.preflop.tree import Rules, kind_of
from foldline.preflop.walk import RARE, Walk
from foldline.profile.entries import Profile
from foldline.profile.situation import Situation
from foldline.ranges import Range
from foldline.ranges.combos import CELL_NAMES, CELL_OF, combo_index
from foldline.study.game.hand import find_hand, with_prizes
from foldline.study.game.preflop_street import MODEL, folds_to, work_for
from foldline.study.inputs import read_hand
from foldline.study.playing.profiles import load_profile
from foldline.study.pricing import PricedSize, Response, SizesLike, listed, price
from foldline.table import Line, Move, Setup, Size, Table

MAX_SEATS, MAX_SIZES = 9, 8
_BORROW_FROM = 5  # seats; a smaller table is soon solved whole
_WORDS = {"f": "fold", "x": "check", "c": "call", "r": "raise"}


@dataclass(frozen=True)
class ClassChoice:
    weight: float  # how often the player holds it here
    strategy: Mapping[str, float]
    evs: Mapping[str, float]  # in chips from here, where a fold is 0
    prize_evs: Mapping[str, float] | None = field(metadata=IF_KNOWN)


@dataclass(frozen=True, kw_only=True)
class PreflopNode:
    to_act: str
    pot: Decimal
    call: Decimal
    actions: tuple[str, ...]
    all_in: str | None  # the raise that is all-in
    frequencies: Mapping[str, float]  # combos count by weight alone, as in a chart
    mdf: float | None = field(metadata=IF_KNOWN)
    defence: float | None = field(metadata=IF_KNOWN)
    hands: Mapping[str, ClassChoice]
    ranges: Mapping[str, Range]  # by action


@dataclass(frozen=True)
class PreflopSize:
    """One size, as the only raise short of all-in. The EVs are the hand's for it, or else the range's."""

    price: PricedSize = field(metadata=MERGED)
    everyone_folds: float
    frequency: float  # of the range
    ev: float
    prize_ev: float | None = field(metadata=IF_KNOWN)


@dataclass(frozen=True, kw_only=True)
class PreflopReport(Result):
    line: str
    node: PreflopNode | None  # None when the preflop betting is over
    hand: str | None = field(metadata=IF_KNOWN)  # its class
    sizes: tuple[PreflopSize, ...]
    ranges: Mapping[str, Range]  # by seat, of those still in
    range: Range | None = field(metadata=IF_KNOWN)  # the one that `export` names
    # By seat, from before the blinds. They are None when the answer starts from another table's solution.
    evs: Mapping[str, float] | None
    prize_evs: Mapping[str, float] | None = field(metadata=IF_KNOWN)
    gains: Mapping[str, float] | None
    source: str
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    played: Line = field(metadata=HIDDEN)


def solve_preflop(
    line: Line | str | None = None,
    sizes: SizesLike = (),
    *,
    stored: str | None = None,
    db: PathLike | None = None,
    prizes: AmountsLike | None = None,
    others: AmountsLike | None = None,
    push_fold: bool = False,
    profile: Profile | PathLike | None = None,
    hand: CardsLike | None = None,
    whole: bool = False,
    export: str | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> PreflopReport:
    """Solve the table of a line, a history or a stored hand, and show the decision where it ends.

    A large table with unequal stacks starts from the nearest shipped solution, unless `whole`.
    `export` picks the range of an action there, or of a seat.
    """
    if line is None and stored is None:
        fix = advice("Such as {line:6max 0.5/1: BTN r2.5}, or {stored:KEY}.")
        raise LineError("Give a line, a hand history or a stored hand.", fix=fix, argument="line")
    found = with_prizes(find_hand(line, stored, db), prizes, others)
    setup, notes = found.line.setup, list[str]()
    if setup.bomb:
        fix = advice("Study its flop with {@study_spot}.")
        raise LineError("A bomb pot has no betting before the flop.", fix=fix, argument="line")
    actions = tuple(action for action in found.line.actions if action.street is Street.PREFLOP)
    if found.hero and not found.line.board and found.line.table().to_act is not None:  # it stops there
        hand = hand or found.cards.get(found.hero)
    elif own := [at for at, action in enumerate(actions) if setup.seats[action.seat] == found.hero]:
        actions, hand = actions[: own[-1]], hand or found.cards.get(found.hero or "")
        notes.append(f"This is {found.hero}'s last decision before the flop.")
    played, held = Line(setup, actions), _class_of(hand)
    (rules, misread), tried = _rules(played, push_fold, profile), _sizes(played.table(), sizes)
    is_real = bool(actions) and setup.players >= _BORROW_FROM and len(set(filter(None, setup.stacks))) > 1
    walk = Walk(
        setup,
        rules,
        work_for(threads, progress, stop),
        borrow=is_real and not whole,
    )
    kinds = ""
    for at, action in enumerate(actions):
        kinds += kind_of(action, walk.table)
        walk.take(actions[at:])
    node = None if walk.table.to_act is None else _node(walk)
    priced = tuple(_try_size(walk.copy(), size, held) for size in tried)
    chips, *in_prizes = [None] if walk.values is None else walk.values
    if walk.values is None:
        notes.append(advice("Each seat's EV needs a solve of this very table: add {whole}."))
    ranges = {setup.seats[seat]: _range(walk.reach[seat]) for seat in walk.table.live}
    sees_flop = not push_fold or "c" in kinds.partition("a")[0]
    return PreflopReport(
        line=str(played),
        node=node,
        hand=None if held is None else CELL_NAMES[held],
        sizes=priced,
        ranges=ranges,
        range=None if export is None else _exported(export, node, ranges),
        evs=_by_seat(played, None if chips is None else chips * float(setup.bb)),
        prize_evs=_by_seat(played, next(iter(in_prizes), None)),
        gains=_by_seat(played, walk.gains),
        source=walk.source,
        notes=(*notes, *walk.notes, *_unused(priced), *[MODEL] * sees_flop),
        warnings=(*found.line.warnings, *misread, *(warning for size in tried for warning in size.warnings)),
        played=played,
    )


def require_seats(setup: Setup) -> None:
    if setup.players > MAX_SEATS:
        raise LineError(f"The preflop solver takes up to {MAX_SEATS} players.", argument="line")


def _rules(line: Line, push_fold: bool, profile: Profile | PathLike | None) -> tuple[Rules, list[str]]:
    """The rules, and the warnings of the profile's sizes at the line's turns."""
    require_seats(line.setup)
    if Table(line.setup).to_act is None:
        raise LineError("The blinds put everyone all-in, so there is nothing to solve.", argument="line")
    if profile is None:
        return Rules(push_fold), []
    if push_fold:
        raise FoldlineError(
            advice("With {push_fold} there is no size for {profile} to set."), argument="profile"
        )
    script = [
        rule
        for rule in load_profile(profile).rules
        if not rule.filters.street or Street.PREFLOP in rule.filters.street
    ]
    for rule in script:
        formulas = (rule.sizing.formula, rule.sizing.step, rule.filters.when)
        if any(formula and formula.is_random for formula in formulas):
            cause = f"The profile's {rule.name} is random, and a solution needs the same size on every visit."
            raise FoldlineError(cause, fix="Give it one size.", argument="profile")

    def fired(table: Table) -> tuple[str, Size] | None:
        situation = Situation.of(table)
        for rule in script:
            with concerning(rule.name, argument="profile"):
                if rule.filters.hold(situation, None):
                    return rule.name, rule.sizing.size(situation.decision, None)
        return None

    def size(table: Table) -> Decimal | None:
        return found[1].amount if (found := fired(table)) else None

    turns = (line.up_to(at).table() for at in range(len(line.actions) + 1))
    met = filter(
        None, (fired(turn) for turn in turns if turn.to_act is not None and turn.decision().can_wager)
    )
    misread = dict.fromkeys(f"{name}: {said}" for name, each in met for said in each.warnings)

    # Sets print in an order that changes from run to run.
    filters = (
        [sorted(part) if isinstance(part, frozenset) else str(part) for part in vars(rule.filters).values()]
        for rule in script
    )
    return Rules(
        script=size,
        script_name=repr([list(filters), [list(map(str, vars(rule.sizing).values())) for rule in script]]),
    ), list(misread)


def _class_of(hand: CardsLike | None) -> int | None:
    return int(CELL_OF[combo_index(read_hand(hand, ()))]) if hand else None


def _sizes(table: Table, sizes: SizesLike) -> list[Size]:
    with concerning(argument="sizes"):
        if len(formulas := listed(sizes)) > MAX_SIZES:
            raise FoldlineError(f"Each size takes a solve, so the limit is {MAX_SIZES}.")
        tried = [table.decision().size(formula) for formula in formulas]
        if any(size.low is not None for size in tried):
            raise FoldlineError("A random size cannot be solved.", fix="Give each of its sizes.")
    return tried


def _node(walk: Walk) -> PreflopNode:
    table, play = walk.table, walk.play()
    options, decision, reach = walk.options(), table.decision(), walk.reach[table.hero]
    names = {kind: f"r{format_exact(total)}" if total else kind for kind, total in options.items()}
    actions, held = tuple(names.values()), reach * COUNTS

    def by_action(figures: Numbers) -> dict[str, float]:
        return dict(zip(actions, figures.tolist(), strict=True))

    frequencies, facing = by_action(play.strategy @ held / held.sum()), decision.to_defend
    hands = {
        name: ClassChoice(
            float(reach[number]),
            by_action(play.strategy[:, number]),
            by_action(play.evs[:, number] * float(table.setup.bb)),
            None if play.prize_evs is None else by_action(play.prize_evs[:, number]),
        )
        for number, name in enumerate(CELL_NAMES)
    }
    return PreflopNode(
        to_act=table.setup.seats[table.hero],
        pot=table.pot,
        call=decision.call,
        actions=actions,
        all_in=names.get("a"),
        frequencies=frequencies,
        mdf=facing.mdf if facing else None,
        defence=1 - frequencies.get("f", 0) if facing else None,
        hands=hands,
        ranges={
            action: _range(reach * taking) for action, taking in zip(actions, play.strategy, strict=True)
        },
    )


def _try_size(walk: Walk, size: Size, hand: int | None) -> PreflopSize:
    table = walk.table
    decision, held, wager = (
        table.decision(),
        walk.reach[table.hero] * COUNTS,
        table.copy().act(Move.RAISE, size.amount),
    )
    opponents = sum(seat != table.hero and table.stacks[seat] > 0 for seat in table.live)
    play = walk.play([wager])
    at = play.kinds.index(kind_of(wager, table))

    def mean(evs: Numbers) -> float:
        return float((evs * play.strategy).sum(axis=0) @ held / held.sum() if hand is None else evs[at, hand])

    hero, folds, ranges = table.hero, np.ones(len(COUNTS)), walk.reach.copy()
    for seat, folding in folds_to(walk, wager):
        folds *= pairings()[0] @ (ranges[seat] * folding) / np.maximum(pairings()[0] @ ranges[seat], 1e-12)
    folds *= len(table.live) == 1  # a player who is all-in cannot fold
    return PreflopSize(
        price=price(decision, size, Response(), opponents),
        everyone_folds=float(
            np.average(folds, weights=walk.reach[hero] * COUNTS) if hand is None else folds[hand]
        ),
        frequency=float(play.strategy[at] @ held / held.sum()),
        ev=mean(play.evs) * float(table.setup.bb),
        prize_ev=None if play.prize_evs is None else mean(play.prize_evs),
    )


def _exported(name: str, node: PreflopNode | None, seats: Mapping[str, Range]) -> Range:
    choices = {seat.lower(): hands for seat, hands in seats.items()}
    if node:
        for action, hands in node.ranges.items():
            choices[action] = choices["allin" if action == node.all_in else _WORDS[action[0]]] = hands
        if node.all_in:
            choices.setdefault("raise", choices["allin"])
    if (found := choices.get("".join(name.lower().replace("-", "").split()))) is None:
        fix = f"Give one of {', '.join([*(node.actions if node else ()), *seats])}."
        cause = f"{quoted(name)} is not an action here, nor a seat that is still in."
        raise FoldlineError(cause, fix=fix, argument="export")
    if not found.combos:
        raise FoldlineError(f"The solver plays {quoted(name)} with no hand here.", argument="export")
    return found


def _unused(sizes: Sequence[PreflopSize]) -> list[str]:
    rare = [size.price.formula for size in sizes if size.frequency < RARE]
    return [f"The solver almost never uses {' or '.join(rare)}, so the figures for it are rough."] * bool(
        rare
    )


def _range(weights: Numbers) -> Range:
    return as_range(weights.round(3))


def _by_seat(line: Line, figures: Numbers | None) -> dict[str, float] | None:
    seats = enumerate(line.setup.seats)
    return (
        None
        if figures is None
        else {name: float(figures[seat]) for seat, name in seats if line.setup.stacks[seat]}
    )
