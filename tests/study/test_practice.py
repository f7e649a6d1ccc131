from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foldline.core.cards import parse_hand
from foldline.core.errors import CardError, IllegalActionError, LineError
from foldline.study.playing.practice import Practice
from foldline.table import Line, Move, Setup
from foldline.table.seats import seat_names

SIX = Line.parse("6max 0.5/1 100bb").setup
REAL = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b2, c | Kd x, x | 9c b5, c"


class Anything:
    def choose(self, table, cards, rng):
        decision = table.decision()
        if decision.can_wager and rng.random() < 0.4:
            return table.wager_move, decision.legal(table.pot * rng.randint(1, 30) / 10)
        return (Move.FOLD if rng.random() < 0.2 else Move.CALL if table.to_call else Move.CHECK), None


def run_on(practice):
    while practice.step():
        pass


def from_line(text, **options):
    line = Line.parse(text)
    return Practice.deal(line.setup, line=line, **options)


@settings(max_examples=80, deadline=None)
@given(
    stacks=st.lists(st.integers(30, 6000), min_size=2, max_size=9),
    ante=st.sampled_from([0, 10]),
    rake=st.sampled_from(["", "rake 5%"]),
    alone=st.booleans(),
    seed=st.integers(0, 10**6),
)
def test_random_play_never_makes_or_loses_a_chip(stacks, ante, rake, alone, seed):
    rake = Line.parse(f"2max 50/100 100bb {rake}").setup.rake
    chips = tuple(map(Decimal, stacks))
    setup = Setup(seat_names(len(stacks)), Decimal(50), Decimal(100), chips, Decimal(ante), rake=rake)
    practice = Practice.deal(setup, hero=None if alone else 0, seed=seed, opponents=Anything())
    rng = Random(seed)
    while practice.outcome is None:
        if practice.can_undo and rng.random() < 0.1:
            practice.undo()
        elif not practice.step():
            practice.act(*Anything().choose(practice.table, (), rng))
        assert sum(practice.table.stacks) + practice.table.pot == sum(stacks)
        assert all(practice.look_on(seat).decision.call >= 0 for seat in range(len(stacks)))
    outcome = practice.outcome
    assert sum(outcome.net) == -outcome.rake
    assert 0 <= outcome.rake <= (practice.table.pot / 20 + 1 if rake else 0)
    assert sum(pot.amount for pot in outcome.pots) == practice.table.pot
    assert {seat for seat, won in enumerate(outcome.won) if won} <= {
        s for p in outcome.pots for s in p.winners
    }
    for seat, net in enumerate(outcome.net):
        assert -stacks[seat] <= net <= sum(min(stacks[seat], other) for other in stacks) - stacks[seat]


def test_the_short_stack_wins_only_the_main_pot():
    line = "3max 0.5/1 BTN=10 SB=30 BB=50: BTN a, SB a, BB c | 2c7d9h | 3s | Jc"
    outcome = from_line(line, cards={0: "AsAh", 1: "KsKh", 2: "Qs4h"}).outcome
    assert [(pot.amount, pot.winners) for pot in outcome.pots] == [(30, (0,)), (40, (1,))]
    assert outcome.net == (20, 10, -30)
    assert outcome.categories == {0: "pair", 1: "pair", 2: "high card"}


def test_undo_brings_the_same_cards():
    practice = from_line("6max 0.5/1 100bb: BTN r2.5, BB", seed=1)
    practice.act("c")
    run_on(practice)
    flop, cards = practice.table.board, practice.cards
    practice.undo()
    assert (practice.table.board, practice.table.to_act, practice.can_undo) == ((), 5, False)
    practice.act("c")
    run_on(practice)
    assert (practice.table.board, practice.cards) == (flop, cards)
    assert len(set(flop).union(*cards.values())) == 15


def test_other_cards_show_only_when_betting_is_done():
    practice = from_line("6max 0.5/1 100bb: BTN a, BB", hero=5, seed=2)
    assert set(practice.cards) == {5}
    practice.act("c")
    assert set(practice.cards) == {3, 5}
    practice.undo()
    practice.act("f")
    assert set(practice.cards) == {5}


def test_mistakes_are_refused():
    with pytest.raises(IllegalActionError, match="UTG's turn"):
        Practice.deal(SIX, hero=3).act("f")
    practice = Practice.deal(SIX)
    with pytest.raises(IllegalActionError, match="minimum of 2"):
        practice.act("r", "1.5")
    with pytest.raises(IllegalActionError, match="nothing to undo"):
        practice.undo()
    with pytest.raises(LineError, match="seat 6"):
        Practice.deal(SIX, hero=6)
    with pytest.raises(CardError, match="As"):
        Practice.deal(SIX, cards={0: "AsKs", 1: "AsQd"})


def replayed(text, cards):
    practice = Practice.replay(Line.parse(text), cards, 5)
    real = []
    while run_on(practice) or practice.users_turn:
        real.append(str(practice.play_real_action()))
    return practice, real


def test_a_replay_stops_at_each_of_heros_turns():
    practice, real = replayed(REAL, {5: "KsQs", 3: "8s8h"})
    assert real == ["c", "x", "c", "x", "b5"]
    assert practice.outcome.net == (0, 0, 0, Decimal("-9.5"), Decimal("-0.5"), 10)
    assert practice.cards[3] == parse_hand("8s8h")
    practice.undo()
    with pytest.raises(IllegalActionError, match="b5"):
        practice.act("x")


@pytest.mark.parametrize(
    ("text", "why"), [(REAL, "BTN are unknown"), (REAL.removesuffix(" b5, c"), "record stops")]
)
def test_a_replay_invents_no_result(text, why):
    outcome = replayed(text, {5: "KsQs"})[0].outcome
    assert (outcome.net, outcome.pots[0].winners) == (None, ())
    assert why in outcome.note


def test_looking_on_sees_the_seats_own_price():
    practice = from_line("6max 0.5/1 100bb: CO r3, BTN c, BB c | 6s4d2h BB b4")
    waiting, bettor = practice.look_on(3), practice.look_on(5)
    assert (waiting.facing, waiting.decision.call, waiting.decision.hero_acts) == ("bet", 4, False)
    assert waiting.decision.facing.mdf == pytest.approx(9.5 / 13.5)
    assert (bettor.facing, bettor.decision.call, bettor.decision.stack) == ("nothing", 0, 93)
    assert practice.table.to_act == 2
