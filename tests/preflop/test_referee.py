from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from phevaluator import evaluate_cards
from preflop import referee

from foldline.study.preflop.preflop import solve_preflop
from foldline.table import Line, Table

DEALS = 2_000_000
# In big blinds, by seats. Noise adds 0.001 or 0.002 to a gain, and an EV's standard error is about 0.003.
# Three-way, the solver leaves out the cards of a player who folds and the referee does not. The solver's EVs
# for the blinds are then about 0.01 too high, and a reply that counts those cards gains up to 0.002.
GAIN, EV_ERROR = {2: 0.002, 3: 0.006}, {2: 0.008, 3: 0.02}


def strategy_of(table, before=()):
    """How often each hand goes in, at this decision and all after it."""
    if table.to_act is None:
        return {}
    node = solve_preflop(Line.of(table), push_fold=True).node
    fold, go = node.actions
    assert (fold, table.to_act) == ("f", len(before))
    found = {before: {name: hand.strategy[go] for name, hand in node.hands.items()}}
    for action in node.actions:
        after = table.copy()
        after.act(action[0], action[1:] or None)
        found |= strategy_of(after, (*before, action == go))
    return found


def solved(stacks):
    setup = replace(Line.parse(f"{len(stacks)}max 0.5/1:").setup, stacks=tuple(map(Decimal, stacks)))
    return solve_preflop(Line(setup, ()), push_fold=True), strategy_of(Table(setup))


def test_the_referee_reads_hands_as_phevaluator_does():
    cards = np.random.default_rng(1).permuted(np.tile(np.arange(52), (3000, 1)), axis=1)[:, :7]
    assert referee.strength(cards.T).tolist() == [evaluate_cards(*each) for each in cards.tolist()]


def test_the_referee_pays_side_pots():
    # The short stack wins 3 x 4, the middle one 2 x 6, and the last 5 go back.
    assert referee.winnings((4, 10, 15), (0, 0.5, 1), (True,) * 3, (0, 1, 2)) == [8, 2, -10]
    assert referee.winnings((4, 10, 15), (0, 0.5, 1), (True, False, True), (0, 0, 0)) == [0.25, -0.5, 0.25]


@pytest.mark.parametrize("stacks", [(10, 10), (5, 12, 9), (14, 8, 4)], ids=str)
def test_a_best_response_confirms_the_gains_and_the_evs(stacks):
    report, strategy = solved(stacks)
    evs, gains = referee.judge(stacks, (0, 0.5, 1)[-len(stacks) :], strategy, DEALS)
    assert gains.max() < GAIN[len(stacks)]
    assert list(report.gains.values()) == pytest.approx(gains, abs=GAIN[len(stacks)])
    assert list(report.evs.values()) == pytest.approx(evs, abs=EV_ERROR[len(stacks)])


@pytest.mark.parametrize(("stacks", "before"), [((10, 10), (True,)), ((5, 12, 9), (True, True))], ids=str)
def test_a_spoilt_strategy_is_caught(stacks, before):
    _, strategy = solved(stacks)
    strategy[before] |= {"AA": 0, "KK": 0, "QQ": 0, "JJ": 0, "AKo": 0}  # the big blind folds them
    gains = referee.judge(stacks, (0, 0.5, 1)[-len(stacks) :], strategy, DEALS)[1]
    assert gains[-1] > 2 * GAIN[len(stacks)]
