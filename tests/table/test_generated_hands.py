"""Random hands: against PokerKit, through print and parse, and counting chips."""

import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import Automation, NoLimitTexasHoldem

from foldline.core.cards import DECK, Street
from foldline.odds import NO_RAKE, Rake
from foldline.table import Line, Move, Setup, Table
from foldline.table.seats import seat_names

AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.CARD_BURNING,
    Automation.HOLE_DEALING,
    Automation.BOARD_DEALING,
)


def choose(table, rng):
    spot, roll = table.decision(), rng.random()
    if spot.can_wager and roll < 0.35:
        return table.wager_move, spot.legal(spot.min_wager * rng.choice([1, 1, 2, 5]) + rng.randrange(2))
    if spot.call and roll > 0.8:
        return Move.FOLD, None
    return (Move.CALL if spot.call else Move.CHECK), None


def deal(table):
    table.deal(DECK[len(table.board) : Street(table.street + 1).board_size])


@pytest.mark.parametrize("players", [2, 3, 4, 6, 9])
def test_the_betting_agrees_with_pokerkit(players):
    rng = random.Random(players)
    for _ in range(40):
        play_beside_pokerkit(players, rng)


def play_beside_pokerkit(players, rng):
    stacks = [rng.randrange(6, rng.choice([30, 200])) for _ in range(players)]
    ante, straddle = rng.choice([0, 1]), rng.choice([0, 4]) if players > 3 else 0
    forced = {"ante": Decimal(ante), "straddle": Decimal(straddle), "chip": Decimal(1)}
    table = Table(Setup(seat_names(players), Decimal(1), Decimal(2), tuple(map(Decimal, stacks)), **forced))
    seats = [1, 0] if players == 2 else [players - 2, players - 1, *range(players - 2)]
    blinds = (1, 2, straddle) if straddle else (1, 2)
    peer = NoLimitTexasHoldem.create_state(
        AUTOMATIC, True, ante, blinds, 2, [stacks[seat] for seat in seats], players
    )
    while table.to_act is not None:
        spot, story = table.decision(), str(Line.of(table))
        assert seats[peer.actor_index] == table.to_act, story
        assert peer.checking_or_calling_amount == spot.call, story
        assert peer.total_pot_amount == table.pot, story
        assert peer.stacks == [table.stacks[seat] for seat in seats], story
        # Over a straddle PokerKit lets a raise add one big blind, where we ask for a whole straddle.
        # It also lets a player who checked raise an all-in bet of under a big blind, which we do not.
        same_rules = not 0 < spot.bet < 2 if table.board else not straddle
        if same_rules:
            assert peer.can_complete_bet_or_raise_to() == spot.can_wager, story
        if same_rules and spot.can_wager:
            assert peer.min_completion_betting_or_raising_to_amount == spot.min_wager, story
            assert peer.max_completion_betting_or_raising_to_amount == spot.all_in, story
        move, amount = choose(table, rng)
        table.act(move, amount)
        if amount:
            peer.complete_bet_or_raise_to(int(amount))
        else:
            (peer.fold if move is Move.FOLD else peer.check_or_call)()
        while table.needs_cards:
            deal(table)
    if len(table.live) > 1:
        theirs = [(pot.amount, {seats[index] for index in pot.player_indices}) for pot in peer.pots]
        assert theirs == [(pot.amount, set(pot.eligible)) for pot in table.pots()], str(Line.of(table))


@st.composite
def tables(draw):
    """Any setup, stacks too short for the blinds included, played up to any point."""
    players, bb = draw(st.integers(2, 10)), draw(st.sampled_from([Decimal("0.25"), Decimal(2), Decimal(200)]))
    stacks = tuple(bb * draw(st.integers(1, 16) | st.integers(1, 800)) / 8 for _ in range(players))
    ante, bb_ante, straddle = (draw(st.sampled_from([Decimal(0), size])) for size in (bb / 8, bb, bb * 2))
    chip = draw(st.sampled_from([Decimal(0), bb / 2]))
    rake = draw(st.sampled_from([NO_RAKE, Rake(Decimal("0.045"), bb * 3)]))
    table = Table(Setup(seat_names(players), bb / 2, bb, stacks, ante, bb_ante, straddle, chip, rake))
    rng = random.Random(draw(st.integers(0, 10**6)))
    for _ in range(draw(st.integers(0, 30) | st.just(500))):
        if table.needs_cards:
            deal(table)
        elif not table.is_over:
            table.act(*choose(table, rng))
    return table


@given(tables())
def test_a_line_survives_print_and_parse(table):
    line = Line.of(table)
    again = Line.parse(str(line))
    assert again == line
    assert vars(again.table()) == vars(table)


@given(tables(), st.lists(st.integers(0, 2), min_size=10, max_size=10))
def test_chips_are_conserved(table, strengths):
    assert sum(table.stacks) + table.pot == sum(table.setup.stacks)
    assert sum(pot.amount for pot in table.pots()) == table.pot
    assert min(table.stacks) >= 0
    if table.is_over:
        rake, won = table.setup.rake, table.payouts(dict(enumerate(strengths)))
        assert abs(sum(won) - rake.net(table.pot)) <= (table.setup.chip / 2 if rake else 0)
        assert not any(chips for chips, folded in zip(won, table.folded, strict=True) if folded)


@given(tables())
def test_every_variable_has_a_value_wherever_hero_can_wager(table):
    for before, _ in Line.of(table).replay():
        spot = before.decision()
        assert not spot.can_wager or min(spot.variables.values()) >= 0
