"""The betting tree. A dealt card is one branch: every board of a street shares the same nodes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from foldline.core.amounts import ZERO, format_exact
from foldline.core.cards import Street
from foldline.core.errors import TreeError
from foldline.core.messages import Key, Message
from foldline.odds import Wager
from foldline.solver.spot import IP, OOP, SolverSpot
from foldline.table import Decision, Move

MAX_NODES = 50_000
MAX_SITUATIONS = 10_000  # different pots and stacks, each of which has its formulas evaluated
MAX_WAGERS_ON_A_STREET = 30

Path: TypeAlias = tuple[str, ...]  # the actions from the root, without cards


class Situation(NamedTuple):
    """All that decides which sizes are on offer."""

    street: Street
    player: int
    before: Decimal  # what each player put in on earlier streets
    mine: Decimal = ZERO
    theirs: Decimal = ZERO
    theirs_before: Decimal = ZERO  # their total before their last wager
    wagers: int = 0
    leading: bool = False  # first to act, into the last street's aggressor


Offer: TypeAlias = Callable[
    [Situation, Decision, Path], tuple[Decimal, ...]
]  # the wagers at a node, ascending


@dataclass(slots=True, eq=False)
class Fold:
    player: int  # who folded
    paid: Decimal  # by each player from the root on, once the uncalled part is back


@dataclass(slots=True, eq=False)
class Exit:
    """The end of a street's betting with both players in. On the river it is a showdown."""

    street: Street
    paid: Decimal
    caller: int | None
    following: "Choice | Exit | None"  # an Exit again when the players are all-in
    number: int = 0  # among the street's exits


@dataclass(slots=True, eq=False)
class Choice:
    """A decision. Its actions are the fold if there is one, the check or call, then the wagers."""

    situation: Situation
    decision: Decision
    amounts: tuple[Decimal, ...]
    actions: tuple[str, ...]
    children: tuple["Node", ...]
    row: int  # where its actions start among the player's rows on a board

    @property
    def player(self) -> int:
        return self.situation.player

    @property
    def passive(self) -> int:
        """The place of the check or call among the actions."""
        return 1 if self.situation.wagers else 0


Node: TypeAlias = Choice | Fold | Exit


@dataclass(slots=True)
class Round:
    """One street of the tree, over all the lines that lead to it."""

    entries: list[Choice | Exit] = field(default_factory=list)  # by the last street's exit
    exits: list[Exit] = field(default_factory=list)
    rows: list[int] = field(default_factory=lambda: [0, 0])  # actions, by player
    decision_nodes: int = 0


class Tree:
    def __init__(self, spot: SolverSpot, offer: Offer) -> None:
        self.spot = spot
        self.rounds = {street: Round() for street in Street if street >= spot.street}
        self._offer = offer
        self._decisions: dict[Situation, Decision] = {}
        self.decision_nodes = 0
        self.root = self._choice(Situation(spot.street, OOP, ZERO, leading=spot.ip_was_aggressor), ())
        entries: list[Choice | Exit] = [self.root]
        for betting in self.rounds.values():
            betting.entries = entries
            # Exits that a player needs the same figures from lie together, to share vectors.
            betting.exits.sort(key=lambda end: {OOP: 0, None: 1, IP: 2}[end.caller])
            for number, end in enumerate(betting.exits):
                end.number = number
            entries = [end.following for end in betting.exits if end.following]

    def choices(self) -> Iterator[Choice]:
        """Every decision, in the order in which its wagers were asked for."""
        waiting: list[Node | None] = [self.root]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Exit):
                waiting.append(node.following)
            elif isinstance(node, Choice):
                yield node
                waiting += reversed(node.children)

    def _choice(self, situation: Situation, path: Path) -> Choice:
        decision = self._decisions.get(situation) or self._decisions.setdefault(
            situation, self._decision(situation)
        )
        self._count(situation)
        amounts = self._offer(situation, decision, path) if decision.can_wager else ()
        wagers = _named(Move.RAISE if situation.wagers else Move.BET, amounts)
        actions = ("f", "c", *wagers) if situation.wagers else ("x", *wagers)
        rows = self.rounds[situation.street].rows
        row = rows[situation.player]
        # A forced check is stored nowhere.
        rows[situation.player] += len(actions) if len(actions) > 1 else 0
        children = self._passive_children(situation, path)
        for wager, amount in zip(wagers, amounts, strict=True):
            answer = Situation(
                situation.street,
                1 - situation.player,
                situation.before,
                situation.theirs,
                amount,
                situation.mine,
                situation.wagers + 1,
            )
            children.append(self._choice(answer, (*path, wager)))
        return Choice(situation, decision, amounts, actions, tuple(children), row)

    def _passive_children(self, situation: Situation, path: Path) -> list[Node]:
        if situation.wagers:
            called = self._exit(
                situation.street, situation.before + situation.theirs, situation.player, (*path, "c")
            )
            return [Fold(situation.player, situation.before + situation.mine), called]
        if situation.player == OOP:
            return [self._choice(Situation(situation.street, IP, situation.before), (*path, "x"))]
        return [self._exit(situation.street, situation.before, None, (*path, "x"))]

    def _exit(self, street: Street, paid: Decimal, caller: int | None, path: Path) -> Exit:
        end = Exit(street, paid, caller, None)
        self.rounds[street].exits.append(end)
        if street < Street.RIVER and paid == self.spot.stack:
            end.following = self._exit(Street(street + 1), paid, None, path)
        elif street < Street.RIVER:
            end.following = self._choice(
                Situation(Street(street + 1), OOP, paid, leading=caller == OOP), path
            )
        return end

    def _decision(self, situation: Situation) -> Decision:
        spot, call = self.spot, situation.theirs - situation.mine
        street_pot, behind = spot.pot + 2 * situation.before, spot.stack - situation.before
        pot = street_pot + situation.mine + situation.theirs
        return Decision(
            pot=pot,
            street_pot=street_pot,
            bet=situation.theirs,
            hbet=situation.mine,
            stack=behind - situation.mine,
            bb=spot.bb,
            min_wager=min(behind, situation.theirs + max(call, spot.bb or spot.chip)),
            chip=spot.chip,
            street=situation.street,
            rake=spot.rake,
            facing=self._facing(situation, pot) if situation.wagers else None,
            can_wager=situation.theirs < behind,
        )

    def _facing(self, situation: Situation, pot: Decimal) -> Wager:
        risk = situation.theirs - situation.theirs_before
        return Wager(pot - risk, risk, situation.theirs - situation.mine, rake=self.spot.rake)

    def _count(self, situation: Situation) -> None:
        self.decision_nodes += 1
        self.rounds[situation.street].decision_nodes += 1
        if situation.wagers > MAX_WAGERS_ON_A_STREET:
            cause = (
                f"The {situation.street} has a line of more than {MAX_WAGERS_ON_A_STREET} bets and raises."
            )
            raise TreeError(cause, fix=Message("Use larger raises, or set ", Key(("raise_cap",)), "."))
        if self.decision_nodes > MAX_NODES or len(self._decisions) > MAX_SITUATIONS:
            raise TreeError(
                f"The tree is too large: the limits are {MAX_NODES:,} decisions"
                f" and {MAX_SITUATIONS:,} different pots.",
                fix=Message("Cut raise sizes and small bets first, or set ", Key(("raise_cap",)), "."),
            )


@lru_cache(maxsize=4096)
def _named(move: Move, amounts: tuple[Decimal, ...]) -> tuple[str, ...]:
    return tuple(f"{move}{format_exact(amount)}" for amount in amounts)


def passive_exit(node: Choice | Exit) -> Exit:
    """Where checks and calls lead from here."""
    while isinstance(node, Choice):
        child = node.children[node.passive]
        assert not isinstance(child, Fold)
        node = child
    return node
