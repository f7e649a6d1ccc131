"""Questions on what to do before the flop, at decisions that the solver's own play reaches."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random
from typing import NamedTuple

import numpy as np

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import Card, format_cards
from foldline.core.errors import LineError
from foldline.preflop.charts import Play
from foldline.preflop.classes import COUNTS, Numbers
from foldline.preflop.prizes import big_blind_worth
from foldline.preflop.tree import Rules
from foldline.preflop.walk import Walk, Work
from foldline.ranges.combos import CELL_COMBOS, COMBO_CARDS
from foldline.study.drills.drill_question import PREFLOP, SLIP_BB, Question
from foldline.study.game.preflop_street import MODEL
from foldline.study.preflop.preflop import require_seats
from foldline.table import Line, Move, Setup, Table

USUAL_TABLE = "6max 0.5/1 100bb:"
_SECONDS = 20
_RAREST = 0.011  # of deals: rarer play hardly counted in the solve, so its EVs are rough
_CLOSE_BB = 0.25  # a hand whose best action leads by this much is dealt a quarter as often
_WORDS = {"f": "Fold", "x": "Check", "c": "Call", "r": "Raise to", "a": "All-in"}


class _Decision(NamedTuple):
    table: Table
    chance: float
    choices: tuple[str, ...]
    strategy: Numbers  # by choice and class
    evs: Numbers  # likewise, in big blinds
    dealt: Numbers  # by class: how often it is here, or 0 where no choice is a mistake


class PreflopQuestions:
    """A table that is not shipped is solved first."""

    def __init__(self, setup: Setup | None, work: Work) -> None:
        setup = setup or Line.parse(USUAL_TABLE).setup
        require_seats(setup)
        walk = None if Table(setup).to_act is None else Walk(setup, Rules(), work)
        self._decisions = [each for each in _decisions(walk, 1.0) if each.dealt.any()] if walk else []
        if not (walk and self._decisions):
            raise LineError("This table leaves no choice that matters before the flop.", argument="line")
        self._source = f"From {walk.source}. {MODEL}"

    def ask(self, number: int, rng: Random) -> Question:
        # The square root brings up 3-bets and blinds, where chance alone would give mostly opens.
        decision = rng.choices(self._decisions, [each.chance**0.5 for each in self._decisions])[0]
        table, choices, held = decision.table, decision.choices, _deal(decision, rng)
        hand = tuple(map(Card, COMBO_CARDS[rng.choice(list(CELL_COMBOS[held]))].tolist()))
        evs, mix = decision.evs[:, held], decision.strategy[:, held]
        losses, line = (evs.max() - evs).round(2).tolist(), Line.of(table)
        working = [
            f"{choice}: played {format_rate(float(share), 0)}, EV {round(float(ev), 2) + 0:+.2f}bb"
            for choice, share, ev in zip(choices, mix, evs, strict=True)
        ]
        if table.setup.prizes:
            working.append("EVs are prize equity, counted in what one more big blind would add to yours.")
        return Question(
            number=number,
            kind=PREFLOP,
            prompt=f"You are {table.setup.seats[table.hero]} with {format_cards(hand)}. What do you do?",
            choices=choices,
            seconds=_SECONDS,
            line=line,
            hand=hand,
            source=self._source,
            answer=choices[int(evs.argmax())],
            expected=" or ".join(each for each, lost in zip(choices, losses, strict=True) if lost <= SLIP_BB),
            working=tuple(working),
            losses=tuple(losses),
        )


def _deal(decision: _Decision, rng: Random) -> int:
    """An action comes first, so that most answers are not a fold. Then a hand for it, close ones oftener."""
    taking = decision.strategy * decision.dealt
    weights = rng.choices(list(taking), np.sqrt(taking.sum(axis=1)).tolist())[0]
    second, best = np.sort(decision.evs, axis=0)[-2:]
    return rng.choices(range(len(weights)), (weights / (1 + (best - second) / _CLOSE_BB) ** 2).tolist())[0]


def _decisions(walk: Walk, chance: float) -> Iterator[_Decision]:
    table = walk.table
    if table.to_act is None:
        return
    # Asked about a fold or a check, the chart answers as it stands, with no new solve.
    play = walk.play([table.copy().act(Move.FOLD if table.to_call else Move.CHECK)])
    totals, held = walk.options(), walk.reach[table.hero] * COUNTS
    evs = _in_big_blinds(play, table)
    choices = tuple(_words(kind, totals[kind], table) for kind in play.kinds)
    yield _Decision(table, chance, choices, play.strategy, evs, held * (np.ptp(evs, axis=0) > 2 * SLIP_BB))
    for kind, share in zip(play.kinds, play.strategy @ held / held.sum(), strict=True):
        if chance * share >= _RAREST:
            after = walk.copy()
            after.take([table.copy().act(Move.RAISE if totals[kind] else kind, totals[kind])])
            yield from _decisions(after, chance * share)


def _words(kind: str, total: Decimal | None, table: Table) -> str:
    amount = table.decision().call if kind == "c" else total
    return f"{_WORDS[kind]} {format_amount(amount)}" if amount else _WORDS[kind]


def _in_big_blinds(play: Play, table: Table) -> Numbers:
    if play.prize_evs is None:
        return play.evs
    return play.prize_evs / max(float(big_blind_worth(table.setup)[1][table.hero]), 1e-9)
