"""Which size to use at one node: the EV given up by keeping only one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from threading import Event
from typing import TYPE_CHECKING, Any

from foldline.core.amounts import RateLike, format_amount
from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError, LineError, TreeError, concerning, quoted
from foldline.core.files import PathLike
from foldline.core.results import Result
from foldline.core.work import Reporter, thread_count
from foldline.formula import Formula
from foldline.ranges import RangeLike
from foldline.solver.offers import build_tree
from foldline.solver.paths import format_path
from foldline.solver.resizing import decision_on, with_sizes
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.tree import Choice
from foldline.study.hand_source import FoundHand, find_hand
from foldline.study.pricing import SizesLike, listed
from foldline.study.solving.game import Game, Source, read_game
from foldline.study.solving.solve_cache import cached_solve, part_of
from foldline.study.solving.solve_options import read_limits
from foldline.table import Line

if TYPE_CHECKING:  # it loads Numba
    from foldline.solver.solution import Solution

MAX_SIZES = 8

# Sizes often differ by tenths of a percent of the pot, so each street is solved as far as it can afford.
_TARGETS = {Street.FLOP: 0.003, Street.TURN: 0.001, Street.RIVER: 0.0002}
_ROUNDING = 1e-5  # of the pot: what 32-bit sums can move an EV by
_RARE = 0.05


@dataclass(frozen=True, kw_only=True)
class SizeOption:
    """One size, as the only one at the node."""

    formula: str
    amount: Decimal
    all_in: bool
    ev: float
    ev_lost: float
    ev_lost_share: float  # of the pot at the root
    frequency: float  # when every size is on offer
    accuracy: float  # in chips: the exploitability of this solve plus that of the solve with every size
    tie: bool  # `ev_lost` is within `accuracy`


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
    exploitability: float  # of the roughest solve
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
    target: RateLike | None = None,
    tree: str | None = None,
    from_street: Street | str | None = None,
    oop_range: RangeLike | None = None,
    ip_range: RangeLike | None = None,
    hero_range: RangeLike | None = None,
    villain_range: RangeLike | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> Comparison:
    """Solve a spot file, a line, a pasted history or a stored hand with each size alone, and with all.

    The sizes replace the tree's at `node`. That defaults to a file's root, the end of a line, or
    hero's last bet or raise in a finished hand.
    """
    formulas, limits = _read_sizes(sizes), read_limits(target)
    hand = None if line is None and stored is None else find_hand(line, stored, db)
    ranges = {
        "oop_range": oop_range,
        "ip_range": ip_range,
        "hero_range": hero_range,
        "villain_range": villain_range,
    }
    game = _game(spot, hand, node, tree, from_street, thread_count(threads), ranges)
    original = build_tree(game.spot)
    typed = node if node is not None else game.line.path if game.line else ""
    steps, choice = decision_on(original, typed, "node")
    path, amounts = format_path(steps), _amounts(choice, formulas)
    distinct = {amount: formulas[amounts.index(amount)] for amount in sorted(amounts)}
    # Every tree is made before any is solved, so that a refusal comes at once.
    together = with_sizes(original, path, list(distinct.values()))
    alone = {amount: with_sizes(original, path, [formula]) for amount, formula in distinct.items()}
    accuracy = _TARGETS[game.spot.street] if limits.target is None else limits.target
    solver = _Solver(choice, accuracy, len(alone) + (len(alone) > 1), threads, progress, stop)
    whole = solver.solve(together, "All sizes", small=choice.turn.street < Street.RIVER)
    seen, every = whole.node(path), solver.value(whole)
    values = {
        amount: solver.value(solver.solve(each, f"Only {format_amount(amount)}")) if len(alone) > 1 else every
        for amount, each in alone.items()
    }
    used = {wager.amount: seen.frequencies[action] for action, wager in seen.wagers.items()}
    options = tuple(
        _option(formula, amount, choice, values[amount], every, used[amount], game.spot)
        for formula, amount in zip(formulas, amounts, strict=True)
    )
    return Comparison(
        ev_all=every.ev,
        options=options,
        best=_best(options, values),
        player=(game.line.seats if game.line else PLAYERS)[choice.player],
        node=path,
        board=seen.board,
        pot=game.spot.pot,
        reach=seen.reach,
        frequencies=seen.frequencies,
        exploitability=solver.exploitability,
        notes=(*game.notes, *_merged(options), *_scope(game.spot, choice)),
        warnings=tuple(
            dict.fromkeys([*game.warnings, *limits.warnings, *solver.warnings, *_rarity(seen.reach)])
        ),
    )


def _read_sizes(sizes: SizesLike) -> list[Formula]:
    typed = listed(sizes)
    if not 1 <= len(typed) <= MAX_SIZES:
        cause = f"Give from 1 to {MAX_SIZES} sizes to compare, not {len(typed)}."
        raise FoldlineError(cause, fix="Such as --size 33% --size 75% --size allin.")
    return [Formula.size(size) for size in typed]


def _game(
    spot: Source,
    hand: FoundHand | None,
    node: str | None,
    tree: str | None,
    from_street: Street | str | None,
    threads: int,
    ranges: Mapping[str, Any],
) -> Game:
    line, notes = hand.line if hand else None, []
    if hand and node is None and hand.line.table().to_act is None:
        line, note = _before_last_wager(hand)
        notes.append(note)
    if line is not None and tree is None:
        root = Street.of(line.board) if from_street is None else Street.parse(from_street)
        if root is Street.FLOP:
            tree = "small"
            notes.append("Each size needs a flop solve, so the tree is the small one. --tree picks another.")
    game = read_game(spot, line, threads, tree=tree, from_street=from_street, **ranges)
    return replace(game, notes=(*notes, *game.notes))


def _before_last_wager(hand: FoundHand) -> tuple[Line, str]:
    actions, seats = hand.line.actions, hand.line.setup.seats
    wagers = [at for at, action in enumerate(actions) if action.is_wager and action.street > Street.PREFLOP]
    if not wagers:
        cause = "Nobody is to act where the line ends, and nobody bet after the flop was dealt."
        raise LineError(cause, fix="End the line at a decision after the flop, or give --node.")
    at = ([at for at in wagers if seats[actions[at].seat] == hand.hero] or wagers)[-1]
    played = actions[at]
    note = f"Compared where {seats[played.seat]} put in {format_amount(played.total)} on the {played.street}."
    return hand.line.up_to(at), note


def _amounts(choice: Choice, formulas: Sequence[Formula]) -> list[Decimal]:
    if not choice.decision.can_wager:
        cause = "The player at this node faces an all-in, so there is no size to choose."
        raise TreeError(cause, fix="End the line earlier, or give another --node.")
    amounts = []
    for formula in formulas:
        with concerning(f"size {quoted(formula.text)}"):
            if formula.is_random:
                raise TreeError("A random size cannot be solved.", fix="Give each of its sizes.")
            amounts.append(choice.decision.size(formula).amount)
    return amounts


@dataclass(frozen=True)
class _Value:
    ev: float
    error: float  # in chips


@dataclass
class _Solver:
    """One solve after another, under one progress bar."""

    choice: Choice
    target: float
    count: int
    threads: int | None
    progress: Reporter | None
    stop: Event | None
    done: int = 0
    exploitability: float = 0.0
    warnings: tuple[str, ...] = ()

    def solve(self, spot: SolverSpot, label: str, *, small: bool = True) -> "Solution":
        part = part_of(self.progress, self.done / self.count, (self.done + 1) / self.count, label)
        solution = cached_solve(
            spot, self.target, small=small, threads=self.threads, progress=part, stop=self.stop
        )
        self.done += 1
        self.exploitability = max(self.exploitability, solution.outcome.exploitability)
        self.warnings += solution.warnings
        return solution

    def value(self, solution: "Solution") -> _Value:
        outcome = solution.outcome
        error = max(outcome.exploitability, _ROUNDING) * float(solution.spot.pot)
        return _Value((outcome.oop_ev, outcome.ip_ev)[self.choice.player], error)


def _option(
    formula: Formula,
    amount: Decimal,
    choice: Choice,
    alone: _Value,
    every: _Value,
    used: float,
    spot: SolverSpot,
) -> SizeOption:
    lost, accuracy = every.ev - alone.ev, every.error + alone.error
    return SizeOption(
        formula=formula.text,
        amount=amount,
        all_in=amount == choice.decision.all_in,
        ev=alone.ev,
        ev_lost=lost,
        ev_lost_share=lost / float(spot.pot),
        frequency=used,
        accuracy=accuracy,
        tie=abs(lost) <= accuracy,
    )


def _best(options: Sequence[SizeOption], values: Mapping[Decimal, _Value]) -> tuple[str, ...]:
    ranked = sorted(options, key=lambda option: -option.ev)
    top = values[ranked[0].amount]
    close = (each for each in ranked if top.ev - each.ev <= top.error + values[each.amount].error)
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
    if choice.turn.street is spot.street:
        return []
    return [f"The sizes apply whichever cards come after the {spot.street}, and the EVs cover them all."]


def _rarity(reach: float) -> list[str]:
    if reach >= _RARE:
        return []
    return ["Play seldom comes to this node, so no size there can cost much of the whole game's EV."]
