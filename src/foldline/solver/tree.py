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


class Turn(NamedTuple):
    """All that decides which sizes are on offer."""

    street: Street
    player: int
    before: Decimal  # what each player put in on earlier streets
    mine: Decimal = ZERO
    theirs: Decimal = ZERO
    theirs_before: Decimal = ZERO  # their total before their last wager
    wagers: int = 0
    leading: bool = False  # first to act, into the last street's aggressor


Offer: TypeAlias = Callable[[Turn, Decision, Path], tuple[Decimal, ...]]  # the wagers at a node, ascending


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

    turn: Turn
    decision: Decision
    amounts: tuple[Decimal, ...]
    actions: tuple[str, ...]
    children: tuple["Node", ...]
    row: int  # where its actions start among the player's rows on a board

    @property
    def player(self) -> int:
        return self.turn.player

    @property
    def passive(self) -> int:
        """The place of the check or call among the actions."""
        return 1 if self.turn.wagers else 0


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
        self._decisions: dict[Turn, Decision] = {}
        self.decision_nodes = 0
        self.root = self._choice(Turn(spot.street, OOP, ZERO, leading=spot.ip_was_aggressor), ())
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

    def _choice(self, turn: Turn, path: Path) -> Choice:
        decision = self._decisions.get(turn) or self._decisions.setdefault(turn, self._decision(turn))
        self._count(turn)
        amounts = self._offer(turn, decision, path) if decision.can_wager else ()
        wagers = _named(Move.RAISE if turn.wagers else Move.BET, amounts)
        actions = ("f", "c", *wagers) if turn.wagers else ("x", *wagers)
        rows = self.rounds[turn.street].rows
        row = rows[turn.player]
        # A forced check is stored nowhere.
        rows[turn.player] += len(actions) if len(actions) > 1 else 0
        children = self._passive_children(turn, path)
        for wager, amount in zip(wagers, amounts, strict=True):
            answer = Turn(
                turn.street, 1 - turn.player, turn.before, turn.theirs, amount, turn.mine, turn.wagers + 1
            )
            children.append(self._choice(answer, (*path, wager)))
        return Choice(turn, decision, amounts, actions, tuple(children), row)

    def _passive_children(self, turn: Turn, path: Path) -> list[Node]:
        if turn.wagers:
            called = self._exit(turn.street, turn.before + turn.theirs, turn.player, (*path, "c"))
            return [Fold(turn.player, turn.before + turn.mine), called]
        if turn.player == OOP:
            return [self._choice(Turn(turn.street, IP, turn.before), (*path, "x"))]
        return [self._exit(turn.street, turn.before, None, (*path, "x"))]

    def _exit(self, street: Street, paid: Decimal, caller: int | None, path: Path) -> Exit:
        end = Exit(street, paid, caller, None)
        self.rounds[street].exits.append(end)
        if street < Street.RIVER and paid == self.spot.stack:
            end.following = self._exit(Street(street + 1), paid, None, path)
        elif street < Street.RIVER:
            end.following = self._choice(Turn(Street(street + 1), OOP, paid, leading=caller == OOP), path)
        return end

    def _decision(self, turn: Turn) -> Decision:
        spot, call = self.spot, turn.theirs - turn.mine
        street_pot, behind = spot.pot + 2 * turn.before, spot.stack - turn.before
        pot = street_pot + turn.mine + turn.theirs
        return Decision(
            pot=pot,
            street_pot=street_pot,
            bet=turn.theirs,
            hbet=turn.mine,
            stack=behind - turn.mine,
            bb=spot.bb,
            min_wager=min(behind, turn.theirs + max(call, spot.bb or spot.chip)),
            chip=spot.chip,
            street=turn.street,
            rake=spot.rake,
            facing=self._facing(turn, pot) if turn.wagers else None,
            can_wager=turn.theirs < behind,
        )

    def _facing(self, turn: Turn, pot: Decimal) -> Wager:
        risk = turn.theirs - turn.theirs_before
        return Wager(pot - risk, risk, turn.theirs - turn.mine, rake=self.spot.rake)

    def _count(self, turn: Turn) -> None:
        self.decision_nodes += 1
        self.rounds[turn.street].decision_nodes += 1
        if turn.wagers > MAX_WAGERS_ON_A_STREET:
            cause = f"The {turn.street} has a line of more than {MAX_WAGERS_ON_A_STREET} bets and raises."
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
