"""A stored hand, one decision at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from foldline.core.cards import Cards
from foldline.core.files import PathLike
from foldline.history.records import StoredHand
from foldline.history.store import Store
from foldline.odds import Wager
from foldline.table import Action, Line


@dataclass(frozen=True)
class Step:
    line: Line  # up to the decision
    seat: str
    player: str
    cards: Cards  # empty when unknown
    action: Action
    mdf: float | None  # against the wager that it answers


def hand_steps(key: str, *, db: PathLike | None = None) -> tuple[StoredHand, tuple[Step, ...]]:
    """The hand with this key, and a step for each of its line's actions."""
    with Store.open(db) as store:
        hand = store.hand(key)
    return hand, tuple(_steps(hand))


def _steps(hand: StoredHand) -> Iterator[Step]:
    for index, action in enumerate(hand.line.actions):
        player = hand.players[action.seat] or ""
        yield Step(
            line=hand.line.up_to(index),
            seat=hand.line.setup.seats[action.seat],
            player=player,
            cards=hand.cards.get(player, ()),
            action=action,
            mdf=Wager(*action.faced, action.owed).mdf if action.faced else None,
        )
