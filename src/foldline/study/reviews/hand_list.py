"""A player's stored hands in an order, a page at a time, each with what its review found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foldline.core.cards import Cards
from foldline.core.files import PathLike
from foldline.history.records import StoredHand
from foldline.history.store import PlayerHand, Store
from foldline.study.leaks.report_selection import Choice, Selection, stored_selection
from foldline.study.reviews.session import CostlyHand, SessionReview

PAGE = 25


@dataclass(frozen=True)
class ListedHand:
    stored: StoredHand
    seat: str
    cards: Cards  # empty when unknown
    won_bb: float | None
    grade: CostlyHand | None

    @property
    def turns(self) -> list[int]:
        """The places of the player's actions in the line."""
        line = self.stored.line
        return [at for at, action in enumerate(line.actions) if line.setup.seats[action.seat] == self.seat]

    @property
    def costliest(self) -> int | None:
        """Which of the player's decisions it is, counted from 1."""
        worst = self.grade and self.grade.costliest
        return self.turns.index(worst.action) + 1 if worst else None


@dataclass(frozen=True)
class HandPage:
    hands: tuple[ListedHand, ...]
    start: int
    total: int
    reviewed_only: bool


def hand_page(
    review: SessionReview, sort: str, start: int, *, db: PathLike | None = None, **filters: Choice
) -> HandPage:
    """`review` is what is stored for these filters. `sort` is cost, losses, wins, newest or oldest.

    By cost, only reviewed hands have a place. Until there are any, the newest come first.
    """
    by_cost, grades = (
        sort == "cost" and bool(review.hands),
        {(one.key, one.seat): one for one in review.hands},
    )
    hands: Sequence[PlayerHand | CostlyHand]
    with Store.open(db) as store:
        plays = None if by_cost else store.plays(stored_selection(store, Selection.read(filters)).filters)
        total = len(review.hands if plays is None else plays)
        start = min(max(start, 0), max(total - 1, 0) // PAGE * PAGE)
        if plays is None:
            hands = review.hands[start : start + PAGE]
        else:
            if sort in ("wins", "losses"):  # a hand with no result comes last in both
                order = np.argsort(plays["won_bb"] * (-1 if sort == "wins" else 1), kind="stable")
            else:
                order = np.lexsort((plays["hand"], plays["time"]))[:: 1 if sort == "oldest" else -1]
            hands = [store.listed(plays.only(at))[0] for at in order[start : start + PAGE, None]]
        listed = tuple(
            ListedHand(
                store.hand(one.key), one.seat, one.cards or (), one.won_bb, grades.get((one.key, one.seat))
            )
            for one in hands
        )
    return HandPage(listed, start, total, by_cost)
