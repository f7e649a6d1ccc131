"""The `drill` command: timed questions on the user's own spots, and hands against a solution."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain
from random import Random
from typing import TYPE_CHECKING

from foldline.core.arguments import checked
from foldline.core.cards import Street
from foldline.core.errors import FoldlineError, concerning, did_you_mean, quoted
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import IF_KNOWN, Result
from foldline.core.work import Reporter
from foldline.study.drills import drill_spots
from foldline.study.drills.drill_mistakes import mistake_question, most_due, own_mistakes
from foldline.study.drills.drill_prices import price_question, which_question
from foldline.study.drills.drill_progress import DrillProgress, due_times, progress_of, record
from foldline.study.drills.drill_question import HAND, KINDS, MISTAKE, PREFLOP, Marked, Question, mark
from foldline.study.drills.drill_spots import DrillSpot
from foldline.study.game.hand import find_hand
from foldline.study.game.limits import by_mdf
from foldline.study.solving.saved_solutions import SUFFIX, open_solution
from foldline.table import Line

if TYPE_CHECKING:  # they load Numba
    from foldline.solver.solution import Solution
    from foldline.study.drills.drill_preflop import PreflopQuestions
    from foldline.study.drills.solved_hand import SolvedHand

__all__ = ["HAND", "KINDS", "Drill", "DrillProgress", "Marked", "Question", "Questions", "Summary"]

COUNT, MAX_COUNT = 10, 1000

_SPOTS_TRIED = 5  # of the user's, for a question with cards, before a usual one
_USUAL_TRIED = 50  # nearly always the first will do, unless no solve can be run
_CARD_STREETS = {"outs": (Street.FLOP, Street.TURN), "defence": (Street.FLOP, Street.TURN, Street.RIVER)}


@dataclass(frozen=True)
class Questions(Result):
    questions: tuple[Question, ...]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Summary(Result):
    """One sitting."""

    asked: int  # questions answered
    correct: int
    late: int  # correct, but over the time
    seconds: float | None  # the mean
    hands: int
    lost: float | None = field(metadata=IF_KNOWN)  # chips, over those hands
    lost_share: float | None = field(metadata=IF_KNOWN)  # of the pot, in the mean hand
    missed: tuple[str, ...]  # kinds
    lost_bb: float | None = field(default=None, metadata=IF_KNOWN)  # over the questions with EVs


class Drill:
    """Spots come from `line`, else from `row`, else from the largest gaps in the store, else usual play.

    `solution` is a solution, its file or its saved name. Nothing is written until an answer is scored.
    Questions with cards solve the ranges along their line, unless `narrow` is "mdf".
    """

    @checked
    def __init__(
        self,
        *,
        kinds: Iterable[str] | str | None = None,
        row: str | None = None,
        line: Line | str | None = None,
        solution: "Solution | PathLike | None" = None,
        db: PathLike | None = None,
        seed: int | None = None,
        narrow: str | None = None,
    ) -> None:
        self._db, self._rng = db, Random(seed)
        self._flops = None if by_mdf(narrow) else drill_spots.SharedFlops()
        self._preflop: PreflopQuestions | None = None
        wanted = _read_kinds(kinds)
        with concerning(argument="solution"):
            self._solution = None if solution is None else _open(solution)
        if HAND in wanted:
            self._require_solution()
        with concerning(argument="line" if line else "row"):
            self._setup = find_hand(line).line.setup if line and PREFLOP in wanted else None
            if line:  # for preflop questions a table is enough
                self._chosen = [] if wanted == (PREFLOP,) else drill_spots.line_spots(line)
            else:
                self._chosen = drill_spots.row_spots(row, db) if row else []
        self._mistakes = own_mistakes(db) if MISTAKE in wanted or not (wanted or self._chosen) else []
        if MISTAKE in wanted and not self._mistakes:
            fix = advice("Review your hands first, with {@review_all}.")
            raise FoldlineError("No costly decision is stored.", fix=fix, argument="kinds")
        self._open_items: set[str] = set()
        self._question_kinds = [kind for kind in wanted if kind != HAND] or [
            kind
            for kind in KINDS
            if kind not in (HAND, PREFLOP)
            and (kind != MISTAKE or self._mistakes)
            and (not self._chosen or any(_suits(kind, spot) for spot in self._chosen))
        ]
        self._kinds = wanted or ((HAND,) if self._solution else tuple(self._question_kinds))
        self._asked: list[tuple[str, Line | None]] = []
        self._open_kinds: set[str] = set()  # asked, and not answered
        self._marked: dict[Question, Marked] = {}
        self._hands: list[SolvedHand] = []

    @property
    def kinds(self) -> tuple[str, ...]:
        """Those that `next_turn` takes from."""
        return self._kinds

    @property
    def solution(self) -> "Solution | None":
        """The one that hands are played against."""
        return self._solution

    def next_turn(self, *, progress: Reporter | None = None) -> "Question | SolvedHand":
        """A question, or a hand to play where `kinds` has that kind."""
        kind = self._next_kind(self.kinds)
        return self.next_hand() if kind == HAND else self._ask(kind, progress)

    @checked
    def next_question(self, *, progress: Reporter | None = None) -> Question:
        """A question of the kind that is most due. `progress` follows any solve that it takes."""
        return self._ask(self._next_kind(self._question_kinds), progress)

    @checked
    def next_hand(self, *, hero: str | None = None) -> "SolvedHand":
        """A hand to play against the solution. `hero` is oop or ip, and by default either."""
        from foldline.study.drills.solved_hand import SolvedHand

        hand = SolvedHand(self._require_solution(), hero=hero, seed=self._rng.getrandbits(64))
        self._note_asked(HAND, None)
        return hand

    @checked
    def questions(self, count: int = COUNT, *, progress: Reporter | None = None) -> Questions:
        """Several at once, with their answers."""
        made: list[Question] = []

        def report(done: float, step: str) -> None:
            if progress:
                progress((len(made) + done) / count, step)

        while len(made) < read_count(count):
            made.append(self.next_question(progress=report))
        return Questions(tuple(made))

    @checked
    def answer(self, question: Question, typed: str, seconds: float) -> Marked:
        """Mark it and store it. An answer that cannot be read raises, and may be given again."""
        if question in self._marked:
            raise FoldlineError("That question has been answered.", fix="Go on to the next.")
        with concerning(argument="typed"):
            marked = mark(question, typed, seconds)
        self._record(
            question.kind,
            correct=marked.correct,
            in_time=marked.in_time,
            seconds=seconds,
            lost_share=marked.lost_bb,
            item=question.item,
        )
        self._open_items.discard(question.item or "")
        self._marked[question] = marked
        return marked

    @checked
    def record_hand(self, solved_hand: "SolvedHand") -> None:
        """Store the score of the decisions made in it. A hand counts once, and not at all with none."""
        if solved_hand.scores and solved_hand not in self._hands:
            self._record(HAND, correct=solved_hand.correct, lost_share=solved_hand.lost_share)
            self._hands.append(solved_hand)

    def progress(self) -> DrillProgress:
        """Over every sitting."""
        return progress_of(self._db, _now())

    def summary(self) -> Summary:
        """Of this sitting."""
        marks, hands = list(self._marked.values()), self._hands
        missed = [each.kind for each in marks if not each.correct] + [
            HAND for each in hands if not each.correct
        ]
        losses = [each.lost_bb for each in marks if each.lost_bb is not None]
        return Summary(
            asked=len(marks),
            correct=sum(each.correct for each in marks),
            late=sum(each.correct and not each.in_time for each in marks),
            seconds=sum(each.seconds for each in marks) / len(marks) if marks else None,
            hands=len(hands),
            lost=sum(each.lost for each in hands) if hands else None,
            lost_share=sum(each.lost_share for each in hands) / len(hands) if hands else None,
            missed=tuple(dict.fromkeys(missed)),
            lost_bb=sum(losses) if losses else None,
        )

    @cached_property
    def _spots(self) -> list[DrillSpot]:
        return self._chosen or drill_spots.own_spots(self._db)

    def _require_solution(self) -> "Solution":
        if self._solution is None:
            raise FoldlineError(
                "There is no solution to play against.",
                fix=advice("Give one with {solution}."),
                argument="solution",
            )
        return self._solution

    def _record(
        self,
        kind: str,
        *,
        correct: bool,
        in_time: bool = True,
        item: str | None = None,
        **figures: float | None,
    ) -> None:
        record(self._db, _now(), kind, correct=correct, in_time=in_time, item=item, **figures)
        self._open_kinds.discard(kind)

    def _note_asked(self, kind: str, line: Line | None) -> None:
        self._asked.append((kind, line))
        self._open_kinds.add(kind)

    def _next_kind(self, kinds: Iterable[str]) -> str:
        """The longest overdue, then one never answered, then the one left longest in this sitting."""
        due, now, order = due_times(self._db), _now(), list(kinds)
        if overdue := [
            kind for kind in order if kind in due and due[kind] <= now and kind not in self._open_kinds
        ]:
            return min(overdue, key=due.__getitem__)
        last_asked = {kind: place for place, (kind, _) in enumerate(self._asked)}
        self._rng.shuffle(order)
        return min(order, key=lambda kind: (last_asked.get(kind, -1), kind in due, due.get(kind, now)))

    def _ask(self, kind: str, progress: Reporter | None) -> Question:
        if kind == MISTAKE:
            mistake = most_due(self._mistakes, due_times(self._db), self._open_items, _now())
            question = mistake_question(len(self._asked) + 1, mistake, self._db, progress)
            self._open_items.add(mistake.item)
        elif kind == PREFLOP:
            question = self._preflop_question(progress)
        else:
            question = self._spot_question(kind, progress)
        self._note_asked(kind, question.line)
        return question

    def _preflop_question(self, progress: Reporter | None) -> Question:
        from foldline.study.drills.drill_preflop import PreflopQuestions
        from foldline.study.game.preflop_street import work_for

        with concerning(argument="line"):
            self._preflop = self._preflop or PreflopQuestions(self._setup, work_for(None, progress, None))
        return self._preflop.ask(len(self._asked) + 1, self._rng)

    def _spot_question(self, kind: str, progress: Reporter | None) -> Question:
        spots, seen = [spot for spot in self._spots if _suits(kind, spot)], set(self._asked)
        self._rng.shuffle(spots)
        spots.sort(key=lambda spot: (kind, spot.line) in seen)
        for spot in chain(spots[:_SPOTS_TRIED], (self._usual(kind) for _ in range(_USUAL_TRIED))):
            if question := self._question_at(kind, spot, progress):
                return question
        raise FoldlineError(f"No spot gave a fair question of the kind {kind}.", argument="kinds")

    def _question_at(self, kind: str, spot: DrillSpot, progress: Reporter | None) -> Question | None:
        number = len(self._asked) + 1
        if kind not in _CARD_STREETS:
            return (which_question if kind == "which" else price_question)(number, kind, spot, self._rng)
        from foldline.study.drills import drill_cards  # it loads Numba
        from foldline.study.game.solver import line_solver

        build = drill_cards.outs_question if kind == "outs" else drill_cards.defence_question
        ranges = drill_cards.ranges_at(spot, line_solver(progress=progress) if self._flops else None)
        return build(number, kind, spot, ranges, self._rng) if ranges else None

    def _usual(self, kind: str) -> DrillSpot:
        against = kind.partition("-")[2] or self._rng.choice(("bet", "bet", "raise"))
        if self._flops and kind in _CARD_STREETS:
            return self._flops.spot(against, _CARD_STREETS[kind], self._rng)
        streets = (
            (Street.RIVER,)
            if kind.startswith("bluffs")
            else _CARD_STREETS.get(kind, _CARD_STREETS["defence"])
        )
        return drill_spots.usual_spot(against, self._rng.choice(streets), self._rng)


def _now() -> datetime:
    return datetime.now(UTC)


def read_count(count: int) -> int:
    if not 1 <= count <= MAX_COUNT:
        raise FoldlineError(
            advice("{count}") + f" must be from 1 to {MAX_COUNT:,}, not {count}.", argument="count"
        )
    return count


def _read_kinds(typed: Iterable[str] | str | None) -> tuple[str, ...]:
    """`mdf` stands for both `mdf-bet` and `mdf-raise`, and `raise` for the four kinds on raises."""
    kinds: list[str] = []
    for name in [typed] if isinstance(typed, str) else typed or ():
        word = name.strip().lower()
        if not (meant := [kind for kind in KINDS if word in (kind, *kind.split("-"))]):
            fix = f"{did_you_mean(word, KINDS)} The kinds are {', '.join(KINDS)}."
            raise FoldlineError(
                f"There is no kind of question called {quoted(name)}.", fix=fix.strip(), argument="kinds"
            )
        kinds += meant
    return tuple(dict.fromkeys(kinds))


def _open(solution: "Solution | PathLike") -> "Solution":
    from foldline.solver.solution import Solution

    if isinstance(solution, Solution):
        return solution
    if isinstance(solution, str) and not (
        os.path.isfile(solution) or os.path.dirname(solution) or solution.endswith(SUFFIX)  # noqa: PTH113, PTH120
    ):
        return open_solution(solution)
    return Solution.load(solution)


def _suits(kind: str, spot: DrillSpot) -> bool:
    if kind in _CARD_STREETS:
        return spot.heads_up and Street.of(spot.line.board) in _CARD_STREETS[kind]
    return kind.partition("-")[2] in ("", spot.against)
