"""Which size to use at one node: the EV given up by keeping only one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from threading import Event
from typing import TYPE_CHECKING

from foldline.core.amounts import RateLike, format_amount
from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError, LineError, TreeError, concerning, quoted
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import IF_KNOWN, Result
from foldline.core.work import Reporter
from foldline.formula import Formula
from foldline.odds.icm import AmountsLike
from foldline.ranges import RangeLike
from foldline.solver.offers import build_tree
from foldline.solver.paths import format_path
from foldline.solver.resizing import decision_on, with_sizes
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.tree import Choice
from foldline.study.game.game import Request, Source, resolve
from foldline.study.game.hand import FoundHand
from foldline.study.game.limits import read_limits
from foldline.study.game.solver import Solver, ev_error, goal_ev
from foldline.study.pricing import SizesLike, listed
from foldline.table import Line
from foldline.table.misreading import tree_size_warnings

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

MAX_SIZES = 8

_ROUNDING = 1e-5  # of the pot: what 32-bit sums can move an EV by
_RARE = 0.05
_RANGES = 0.1  # of the progress bar, for the solves that work the ranges out


@dataclass(frozen=True, kw_only=True)
class SizeOption:
    """One size, as the only one at the node."""

    formula: str
    amount: Decimal
    all_in: bool
    ev: float
    ev_lost: float
    ev_lost_share: float  # of the pot at the root
    prize_ev: float | None = field(metadata=IF_KNOWN)  # with prizes, `tie` and `best` follow these two
    prize_ev_lost: float | None = field(metadata=IF_KNOWN)
    frequency: float  # when every size is on offer
    accuracy: (
        float | None
    )  # in chips: the exploitability of this solve plus that of the solve with every size
    tie: bool  # `ev_lost` is within `accuracy`, or within a quick solve's usual error


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    """EVs are those of the player at the node, over the whole game from its root."""

    ev_all: float
    options: tuple[SizeOption, ...]
    best: tuple[str, ...]  # the formula with the highest EV alone, then any too close to tell from it
    player: str  # a seat, or else oop or ip
    node: str
    board: Cards
    pot: Decimal  # at the root
    reach: float  # how often play comes to the node, given the cards
    frequencies: Mapping[str, float]  # at the node, with every size on offer
    quick: bool
    exploitability: float | None  # of the roughest solve
    notes: tuple[str, ...]
    warnings: tuple[str, ...]


def compare(
    spot: Source = None,
    sizes: SizesLike = (),
    *,
    line: Line | str | None = None,
    stored: str | None = None,
    db: PathLike | None = None,
    node: str | None = None,
    quick: bool = False,
    target: RateLike | None = None,
    tree: str | None = None,
    from_street: Street | str | None = None,
    oop_range: RangeLike | None = None,
    ip_range: RangeLike | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    narrow: str | None = None,
    prizes: AmountsLike | None = None,
    others: AmountsLike | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> Comparison:
    """Solve a spot file, a line, a pasted history or a stored hand with each size alone, and with all.

    The sizes replace the tree's at `node`. That defaults to a file's root, the end of a line, or
    hero's last bet or raise in a finished hand.
    """
    formulas, limits = _read_sizes(sizes), read_limits(target)
    request = Request(
        spot=spot,
        line=line,
        stored=stored,
        db=db,
        tree=tree,
        from_street=from_street,
        oop_range=oop_range,
        ip_range=ip_range,
        hero_range=hero_range,
        villain_range=villain_range,
        narrow=narrow,
        prizes=prizes,
        others=others,
        threads=threads,
    )
    hand, notes = request.hand(), []
    if hand and node is None and hand.line.table().to_act is None:
        before, note = before_last_wager(hand)
        request, notes = request.at(before), [note]
    elif hand:
        request = request.at(hand.line, None if hand.hero is None else hand.line.setup.seat(hand.hero))
    solver = Solver(limits, threads, progress, stop, quick=quick)
    game = resolve(request, solver.part(0, _RANGES), several_solves=True)
    original = build_tree(game.spot)
    with concerning(argument="line" if node is None and hand else "node"):
        steps, choice = decision_on(original, game.path if node is None else node, "node")
    path, amounts = format_path(steps), _amounts(choice, formulas)
    distinct = {amount: formulas[amounts.index(amount)] for amount in sorted(amounts)}
    # Every tree is made before any is solved, so that a refusal comes at once.
    together = with_sizes(original, path, list(distinct.values()))
    alone = {amount: with_sizes(original, path, [formula]) for amount, formula in distinct.items()}
    solver, count = solver.part(_RANGES, 1), len(alone) + (len(alone) > 1)
    whole = solver.part(0, 1 / count, "All sizes").cached(
        together, small=choice.situation.street < Street.RIVER
    )
    seen, every = whole.node(path), _value(whole, choice)
    values = dict.fromkeys(alone, every)
    for done, (amount, each) in enumerate(alone.items() if len(alone) > 1 else (), 1):
        part = solver.part(done / count, (done + 1) / count, f"Only {format_amount(amount)}")
        values[amount] = _value(part.cached(each), choice)
    solves, (quick_notes, cautions) = (every, *values.values()), solver.remarks(game.spot.street)
    raising = choice.decision.bet > 0
    warnings = [
        *(said for formula in formulas for said in tree_size_warnings(formula, raising=raising)),
        *game.warnings,
        *cautions,
        *(said for each in solves for said in each.warnings),
    ]
    used = {wager.amount: seen.frequencies[action] for action, wager in seen.wagers.items()}
    options = tuple(
        _option(formula, amount, choice, values[amount], every, used[amount], game.spot)
        for formula, amount in zip(formulas, amounts, strict=True)
    )
    return Comparison(
        ev_all=every.ev,
        options=options,
        best=_best(options, values),
        player=(game.seats or PLAYERS)[choice.player],
        node=path,
        board=seen.board,
        pot=game.spot.pot,
        reach=seen.reach,
        frequencies=seen.frequencies,
        quick=whole.is_quick,
        exploitability=None if whole.is_quick else max(each.exploitability or 0 for each in solves),
        notes=(
            *notes,
            *game.notes,
            *quick_notes,
            *_merged(options),
            *_scope(game.spot, choice),
        ),
        warnings=tuple(
            dict.fromkeys(
                [
                    *warnings,
                    *(seen.warnings[:1] if whole.is_quick and len(seen.board) > 3 else ()),
                    *_rarity(seen.reach),
                ]
            )
        ),
    )


def _read_sizes(sizes: SizesLike) -> list[Formula]:
    typed = listed(sizes)
    if not 1 <= len(typed) <= MAX_SIZES:
        cause = f"Give from 1 to {MAX_SIZES} sizes to compare, not {len(typed)}."
        raise FoldlineError(
            cause, fix=advice("Such as {sizes:33%}, {sizes:75%} and {sizes:allin}."), argument="sizes"
        )
    with concerning(argument="sizes"):
        return [Formula.size(size) for size in typed]


def before_last_wager(hand: FoundHand) -> tuple[Line, str]:
    actions, seats = hand.line.actions, hand.line.setup.seats
    wagers = [at for at, action in enumerate(actions) if action.is_wager and action.street > Street.PREFLOP]
    if not wagers:
        cause = "Nobody is to act where the line ends, and nobody bet after the flop was dealt."
        raise LineError(
            cause, fix=advice("End the line at a decision after the flop, or give {node}."), argument="line"
        )
    at = ([at for at in wagers if seats[actions[at].seat] == hand.hero] or wagers)[-1]
    played = actions[at]
    note = f"Compared where {seats[played.seat]} put in {format_amount(played.total)} on the {played.street}."
    return replace(hand.line.up_to(at), warnings=hand.line.warnings), note


def _amounts(choice: Choice, formulas: Sequence[Formula]) -> list[Decimal]:
    if not choice.decision.can_wager:
        cause = "The player at this node faces an all-in, so there is no size to choose."
        raise TreeError(cause, fix=advice("End the line earlier, or give another {node}."), argument="line")
    amounts = []
    for formula in formulas:
        with concerning(f"size {quoted(formula.text)}", argument="sizes"):
            if formula.is_random:
                raise TreeError("A random size cannot be solved.", fix="Give each of its sizes.")
            amounts.append(choice.decision.size(formula).amount)
    return amounts


@dataclass(frozen=True)
class _Value:
    ev: float
    goal: float  # in prizes, or the same as `ev`
    error: float  # in the unit of `goal`
    chip_error: float
    exploitability: float | None
    warnings: tuple[str, ...]


def _value(solution: "Solution", choice: Choice) -> _Value:
    outcome = solution.outcome
    error = max(ev_error(solution), _ROUNDING * solution.pot_worth)
    return _Value(
        (outcome.oop_ev, outcome.ip_ev)[choice.player],
        goal_ev(solution, choice.player),
        error,
        error * float(solution.spot.pot) / solution.pot_worth,
        outcome.exploitability,
        solution.warnings,
    )


def _option(
    formula: Formula,
    amount: Decimal,
    choice: Choice,
    alone: _Value,
    every: _Value,
    used: float,
    spot: SolverSpot,
) -> SizeOption:
    lost, accuracy = every.ev - alone.ev, every.chip_error + alone.chip_error
    return SizeOption(
        formula=formula.text,
        amount=amount,
        all_in=amount == choice.decision.all_in,
        ev=alone.ev,
        ev_lost=lost,
        ev_lost_share=lost / float(spot.pot),
        prize_ev=alone.goal if spot.icm else None,
        prize_ev_lost=every.goal - alone.goal if spot.icm else None,
        frequency=used,
        accuracy=None if every.exploitability is None else accuracy,
        tie=abs(every.goal - alone.goal) <= every.error + alone.error,
    )


def _best(options: Sequence[SizeOption], values: Mapping[Decimal, _Value]) -> tuple[str, ...]:
    ranked = sorted(options, key=lambda option: -values[option.amount].goal)
    top = values[ranked[0].amount]
    close = (
        each
        for each in ranked
        if top.goal - values[each.amount].goal <= top.error + values[each.amount].error
    )
    return tuple(dict.fromkeys(each.formula for each in close))


def _merged(options: Sequence[SizeOption]) -> list[str]:
    by_amount: dict[Decimal, list[str]] = {}
    for option in options:
        by_amount.setdefault(option.amount, []).append(option.formula)
    return [
        f"{' and '.join(formulas)} come to the same {format_amount(amount)}, which is solved once."
        for amount, formulas in by_amount.items()
        if len(formulas) > 1
    ]


def _scope(spot: SolverSpot, choice: Choice) -> list[str]:
    if choice.situation.street is spot.street:
        return []
    return [f"The sizes apply whichever cards come after the {spot.street}, and the EVs cover them all."]


def _rarity(reach: float) -> list[str]:
    if reach >= _RARE:
        return []
    return ["Play seldom comes to this node, so no size there can cost much of the whole game's EV."]
