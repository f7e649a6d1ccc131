"""What the drill remembers, and when each kind returns. The intervals are those of FSRS."""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime

from fsrs import Card, Rating, Scheduler

from foldline.core.files import PathLike
from foldline.core.results import IF_KNOWN, Result
from foldline.history import drill_log
from foldline.study.drills.drill_question import KINDS, MISTAKE, PREFLOP

_LONGEST_DAYS = 180
_SCHEDULER = Scheduler(maximum_interval=_LONGEST_DAYS, enable_fuzzing=False)


@dataclass(frozen=True)
class KindProgress:
    kind: str
    name: str
    asked: int
    correct: int
    late: int  # correct, but over the time
    seconds: float | None  # the mean
    lost_share: float | None = field(metadata=IF_KNOWN)  # the mean EV lost in a hand, as a share of the pot
    due: datetime | None  # None until it has been answered
    due_in: float | None  # seconds from now, and 0 once it is due
    lost_bb: float | None = field(default=None, metadata=IF_KNOWN)  # the mean, in a question with EVs


@dataclass(frozen=True)
class DrillProgress(Result):
    asked: int
    correct: int
    kinds: tuple[KindProgress, ...]  # every kind, in the order of KINDS
    warnings: tuple[str, ...] = ()


def record(
    db: PathLike | None,
    now: datetime,
    kind: str,
    *,
    correct: bool,
    in_time: bool = True,
    seconds: float | None = None,
    lost_share: float | None = None,
    item: str | None = None,
) -> None:
    """`item` is a question that comes back by itself, as its kind does."""
    rating = (Rating.Good if in_time else Rating.Hard) if correct else Rating.Again

    def reschedule(last: str | None) -> str:
        card = _card(last) if last else Card(card_id=0, due=now)
        when = max(now, card.last_review or now)  # a clock may have been put back
        return json.dumps(_SCHEDULER.review_card(card, rating, when)[0].to_dict())

    answer = drill_log.LoggedAnswer(now.isoformat(), kind, correct, in_time, seconds, lost_share)
    drill_log.add_answer(db, answer, reschedule, [kind, *filter(None, [item])])


def _card(text: str) -> Card:
    return Card.from_dict(json.loads(text))


def due_times(db: PathLike | None) -> dict[str, datetime]:
    return {kind: _card(card).due for kind, card in drill_log.schedule(db).items()}


def progress_of(db: PathLike | None, now: datetime) -> DrillProgress:
    totals, due, none = drill_log.totals(db), due_times(db), drill_log.Totals(0, 0, 0, None, None)
    waits = {kind: max(0.0, (time - now).total_seconds()) for kind, time in due.items()}
    kinds = tuple(
        KindProgress(kind, name, *totals.get(kind, none), due.get(kind), waits.get(kind))
        for kind, name in KINDS.items()
    )
    kinds = tuple(
        replace(each, lost_share=None, lost_bb=each.lost_share) if each.kind in (PREFLOP, MISTAKE) else each
        for each in kinds
    )
    return DrillProgress(sum(each.asked for each in kinds), sum(each.correct for each in kinds), kinds)
