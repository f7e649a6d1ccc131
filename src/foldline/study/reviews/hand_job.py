"""One hand of a session review, as a job for any core or cluster: its grades, and each mistake's kind."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import TYPE_CHECKING

from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError, NoRoomError, StoppedError
from foldline.flops.job import Figures, require_version
from foldline.history.facts import BOMB_POT, MOST_RAISES
from foldline.history.reviews import Grade
from foldline.table import Line

if TYPE_CHECKING:
    from foldline.study.game.line_ranges import LineRanges
    from foldline.study.game.solver import Solver
    from foldline.study.reviews.review_decision import ReviewedDecision

FOLDING, CALLING, BLUFFING = "folding too much", "calling too much", "bluffing too much"
MISSED_VALUE, MISSED_BLUFF, OVERPLAYING, SIZING = "missed value", "missed bluff", "overplaying", "sizing"


@dataclass(frozen=True)
class HandJob:
    key: str
    line: str
    seat: str
    cards: Cards
    memory_mb: float = 150
    foldline: str = version("foldline")

    @property
    def name(self) -> str:
        return f"hand {self.key}"

    def run(self, threads: int) -> Figures:
        """`grades` are `Grade`s, and `ungraded` is a count."""
        from foldline.study.game.solved_street import can_be_solved
        from foldline.study.game.solver import line_solver
        from foldline.study.reviews.grading import graded

        require_version(self.foldline)
        line = Line.parse(self.line)
        hero, grades = line.setup.seat(self.seat), []
        turns = [at for at, action in enumerate(line.actions) if action.seat == hero]
        if solvable := [at for at in turns if not line.actions[at].street or can_be_solved(line.up_to(at))]:
            worked = ranges_up_to(line, solvable[-1], self.cards, line_solver(threads))
            try:
                for at in solvable:
                    decision = graded(worked, line.up_to(at), line.actions[at], self.cards, in_full=False)
                    if decision.ev_lost_bb is not None:
                        grades.append(_grade(worked, line.up_to(at), decision, self.cards))
            except (StoppedError, NoRoomError):
                raise  # another run may grade this hand, so it must not be stored as ungraded
            except FoldlineError:
                pass  # a street that cannot be solved leaves the rest ungraded too
        return {"grades": grades, "ungraded": len(turns) - len(grades)}


def ranges_up_to(line: Line, at: int, cards: Cards, solver: "Solver") -> "LineRanges":
    """For the player of action `at`. A street after the flop is taken whole, as in a hand's own review."""
    from foldline.study.game.line_ranges import LineRanges

    last = line.actions[at]
    actions = (
        [each for each in line.actions if each.street <= last.street]
        if last.street
        else line.actions[: at + 1]
    )
    played = Line(line.setup, tuple(actions), line.board[: last.street.board_size])
    return LineRanges(played, solver, hero=(last.seat, cards), hero_from=Street.PREFLOP)


def _grade(worked: "LineRanges", before: Line, decision: "ReviewedDecision", cards: Cards) -> Grade:
    lost = 0.0 if decision.within_accuracy else decision.ev_lost_bb or 0.0
    raises = sum(action.is_wager and not action.street for action in before.actions)
    return Grade(
        action=len(before.actions),
        street=int(decision.street),
        seat=before.setup.seats[before.table().hero],
        pot_type=BOMB_POT if before.setup.bomb else min(raises, MOST_RAISES),
        played=decision.action or "",
        best=decision.best or "",
        kind=_kind(worked, before, decision, cards) if lost else "",
        lost_bb=lost,
        solver_folds=None if decision.mdf is None else decision.strategy.get("f", 0.0),
    )


def _kind(worked: "LineRanges", before: Line, decision: "ReviewedDecision", cards: Cards) -> str:
    from foldline.study.cards.response import Opponent

    played, best = decision.action or "", decision.best or ""
    if played == "f":
        return FOLDING
    if best == "f":
        return CALLING if played == "c" else BLUFFING
    if played[1:] and best[1:]:
        return SIZING
    table = before.table()
    theirs = worked.street(table.street).held(sum(each.street is table.street for each in before.actions))[
        table.opponent()
    ]
    is_ahead = Opponent(cards, table.board, theirs, None, threads=1).equity_against(theirs) >= 0.5
    if played[1:]:
        return OVERPLAYING if is_ahead else BLUFFING
    return MISSED_VALUE if is_ahead else MISSED_BLUFF
