"""Questions that replay the player's own costliest decisions. Each comes back on a schedule of its own."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from foldline.core.amounts import format_rate
from foldline.core.cards import format_cards
from foldline.core.files import PathLike
from foldline.core.work import Reporter
from foldline.history import reviews
from foldline.history.database import store_exists
from foldline.history.store import Store
from foldline.study.drills.drill_question import MISTAKE, Question
from foldline.table.action import action_words

MOST = 50  # of the costliest decisions
LEAST_BB = 0.25  # a smaller loss is not worth a question

_SECONDS = 45


class OwnMistake(NamedTuple):
    digest: str
    action: int

    @property
    def item(self) -> str:
        """Its name in the drill's schedule."""
        return f"{MISTAKE}:{self.digest}:{self.action}"


def own_mistakes(db: PathLike | None) -> list[OwnMistake]:
    """The costliest first."""
    if not store_exists(db):
        return []
    with Store.open(db) as store:
        found = reviews.costliest(store.connection, MOST, LEAST_BB)
    return [OwnMistake(*each) for each in found]


def most_due(
    mistakes: list[OwnMistake], due: Mapping[str, datetime], asked: Collection[str], now: datetime
) -> OwnMistake:
    """The longest overdue, then the costliest that was never answered, then the next to come due.

    `asked` are those that are still open. One that was answered has a time of its own again.
    """
    return min(mistakes, key=lambda each: (each.item in asked, due.get(each.item, now)))


def mistake_question(
    number: int, mistake: OwnMistake, db: PathLike | None, progress: Reporter | None
) -> Question:
    from foldline.study.game.solver import line_solver
    from foldline.study.reviews.grading import graded  # it loads Numba
    from foldline.study.reviews.hand_job import ranges_up_to

    with Store.open(db) as store:
        hand = store.hand(mistake.digest)
    line, action = hand.line.up_to(mistake.action), hand.line.actions[mistake.action]
    cards, bb = hand.cards[hand.players[action.seat] or ""], float(line.setup.bb)
    worked = ranges_up_to(hand.line, mistake.action, cards, line_solver(progress=progress))
    decision = graded(worked, line, action, cards, in_full=False)
    evs = {name: ev / bb for name, ev in decision.evs.items() if ev is not None}
    choices, best = {name: action_words(name).capitalize() for name in evs}, max(evs.values())
    # What the solve cannot tell from the best is right too, but never what was played.
    slack = min(decision.tolerance / bb, (decision.ev_lost_bb or 0) / 2)
    losses = {name: round(best - ev, 2) * (best - ev > slack) for name, ev in evs.items()}
    working = [
        f"{choices[name]}: played {format_rate(decision.strategy.get(name, 0), 0)}, EV {ev:+z.2f}bb"
        for name, ev in evs.items()
    ]
    board = f" on {format_cards(line.board)}" if line.board else ""
    return Question(
        number=number,
        kind=MISTAKE,
        prompt=f"You are {line.setup.seats[action.seat]} with {format_cards(cards)}{board}. What do you do?",
        choices=tuple(choices.values()),
        seconds=_SECONDS,
        line=line,
        board=line.board,
        hand=cards,
        source=f"Hand {hand.key}, one of your costliest decisions.",
        stored=hand.key,
        answer=choices[decision.best or ""],
        expected=" or ".join(choices[name] for name, lost in losses.items() if not lost),
        working=(
            *working,
            f"At the table you chose to {action_words(decision.action or '')}.",
            *decision.notes,
        ),
        losses=tuple(losses.values()),
        item=mistake.item,
    )
