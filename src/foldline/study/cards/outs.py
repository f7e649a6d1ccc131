"""Every next card against a range: which improve the hand, and which of those are worth having."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from foldline.core.cards import DECK, Card, Cards, CardsLike
from foldline.core.errors import CardError, concerning
from foldline.core.results import Result
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import Weights, blocked_by, index_of
from foldline.showdown.evaluator import Category, category, strength, strengths_on
from foldline.showdown.headsup import matchup
from foldline.study.inputs import only, read_board, read_hand, read_range

Kind: TypeAlias = Literal["clean", "dirty", "dead", "blank"]

_FIVE_CARD_HANDS = (Category.STRAIGHT, Category.FLUSH, Category.FULL_HOUSE, Category.STRAIGHT_FLUSH)
_COUNTED = (Category.PAIR, *_FIVE_CARD_HANDS)  # named with "a"


@dataclass(frozen=True)
class NextCard:
    """Shares are of the hands that the opponent can hold once this card is dealt."""

    kind: Kind
    equity: float | None  # None when the opponent is sure to hold the card
    live: float  # the chance that the opponent does not hold it
    makes: str
    beaten_by: Mapping[str, float]  # the likeliest first
    ties: float


@dataclass(frozen=True)
class Outs(Result):
    hand: Cards
    board: Cards
    made: str
    equity: float
    ahead: float  # the share of their range that the hand beats as it stands
    nominal_outs: int
    effective_outs: float
    hit_next: float  # the chance that the next card is a clean or a dirty out
    cards: Mapping[str, NextCard]
    warnings: tuple[str, ...]


def outs(hand: CardsLike, *, board: CardsLike, vs: RangeLike, threads: int | None = None) -> Outs:
    """Sort each next card on a flop or a turn into clean, dirty, dead or blank against the range `vs`."""
    shared = read_board(board)
    if len(shared) not in (3, 4):
        raise CardError(
            "board: outs need a flop or a turn" + (", and no card follows the river." if shared else "."),
            fix="Give 3 or 4 board cards, such as Kh9h2c.",
            argument="board",
        )
    mine = read_hand(hand, shared)
    warnings: list[str] = []
    theirs = read_range(vs, "vs", shared, warnings, "vs")
    with concerning(argument="vs"):
        theirs.require_hands("vs", shared + mine)
    draw = _Draw(mine, shared, theirs.without(shared + mine), threads)
    cards = {str(card): draw.dealt(card) for card in reversed(DECK) if card not in shared + mine}
    useful = [card for card in cards.values() if card.kind in ("clean", "dirty")]
    return Outs(
        hand=mine,
        board=shared,
        made=_named(category(draw.strength)),
        equity=draw.equity(shared),
        ahead=draw.ahead,
        nominal_outs=sum(card.kind != "blank" for card in cards.values()),
        effective_outs=float(sum(card.live * (card.equity or 0) for card in useful)),
        hit_next=sum(card.live for card in useful) / (len(cards) - 2),
        cards=cards,
        warnings=tuple(warnings),
    )


class _Draw:
    """A hand against a range, before the next card."""

    def __init__(self, hand: Cards, board: Cards, theirs: Range, threads: int | None) -> None:
        self._hand, self._board, self._theirs, self._threads = hand, board, theirs, threads
        self._mine = only(hand)
        self._before = strengths_on(board)
        self.strength = int(self._before[index_of(*hand)])
        self.ahead = float(theirs.weights[self._before < self.strength].sum() / theirs.weights.sum())

    def equity(self, board: Cards) -> float:
        return matchup(self._mine, self._theirs, board, threads=self._threads).equities[0]

    def dealt(self, card: Card) -> NextCard:
        board = (*self._board, card)
        strengths = strengths_on(board)
        ours = int(strengths[index_of(*self._hand)])
        improves, makes = self._improves(card, ours), _named(category(ours))
        left = np.where(blocked_by((card,)), 0.0, self._theirs.weights)
        if not left.any():
            return NextCard("dead" if improves else "blank", None, 0.0, makes, {}, 0.0)
        shares = left / left.sum()
        beaten_by = _better_hands(shares, strengths.tolist(), ours)
        ties = float(shares[strengths == ours].sum())
        overtaken = shares[(self._before > self.strength) & (strengths < ours)].sum()
        kind: Kind
        if not improves and overtaken < 0.5 + 1e-9:
            kind = "blank"
        elif not shares[strengths <= ours].any():
            kind = "dead"
        else:
            kind = "dirty" if beaten_by or ties else "clean"
        live = float(left.sum() / self._theirs.weights.sum())
        return NextCard(kind, self.equity(board), live, makes, beaten_by, ties)

    def _improves(self, card: Card, after: int) -> bool:
        """Whether the hole cards make something new, as opposed to the board making it for everyone."""
        board = (*self._board, card)
        if len(board) == 5 and after == strength(board):
            return False
        if (made := category(after)) in _FIVE_CARD_HANDS and made > category(self.strength):
            return True
        paired = card.rank in (held.rank for held in self._hand)
        return paired and after > self.strength


def _better_hands(shares: Weights, strengths: list[int], ours: int) -> dict[str, float]:
    better: dict[str, float] = {}
    for share, theirs in zip(shares.tolist(), strengths, strict=True):
        if share and theirs > ours:
            name = _named(category(theirs), higher=category(theirs) == category(ours))
            better[name] = better.get(name, 0) + share
    return dict(sorted(better.items(), key=lambda item: -item[1]))


def _named(made: Category, *, higher: bool = False) -> str:
    if made in _COUNTED:
        better = "better" if made == Category.PAIR else "higher"  # a kicker may decide it
        return f"a {better} {made}" if higher else f"a {made}"
    return f"better {made}" if higher else str(made)
