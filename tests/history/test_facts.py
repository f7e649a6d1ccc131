from decimal import Decimal

import pytest

from foldline.core.cards import parse_cards
from foldline.history.facts import POT_TYPES, SIZE_BANDS, facts_of, is_bluff
from foldline.history.hand import Hand
from foldline.history.replay import Played
from foldline.table import Line


def facts(text, **cards):
    line = Line.parse(text)
    known = {name: parse_cards(held) for name, held in cards.items()}
    hand = Hand(site="", id="", sb=Decimal(1), bb=Decimal(2), seats=[], posts=[], acts=[], cards=known)
    return list(facts_of(Played(hand, line, line.setup.seats, Decimal(0), None, ())))


def test_an_open_is_a_raise_and_players_are_counted_at_the_wager():
    small, big = facts("6max 1/2 200: BTN r5, SB f, BB c")
    assert (small.against, small.response, big.response, big.players) == ("raise", "fold", "call", 3)
    assert (big.folds_needed, big.pot_share, big.pot_bb, big.risk_bb) == (5 / 8, 3 / 5, 1.5, 2.5)
    assert (big.relative, POT_TYPES[big.pot_type], big.action) == ("oop", "single-raised", 5)


def test_a_raise_is_priced_by_what_the_raiser_adds():
    bet, check_raise = facts("2max 1/2 200: SB c, BB x | Ks7d2c x, b2, r10, f")
    assert (bet.against, bet.folds_needed, SIZE_BANDS[bet.size]) == ("bet", 2 / 6, "45-60%")
    assert (check_raise.folds_needed, check_raise.pot_share, check_raise.relative) == (10 / 16, 1, "ip")
    assert POT_TYPES[check_raise.pot_type] == "limped"


def test_only_what_can_be_matched_is_risked():
    [shove] = facts("2max 1/2 200 BB=12: SB c, BB x | Ks7d2c x, a, f")
    assert (shove.folds_needed, shove.risk_bb) == (10 / 14, 5)


@pytest.mark.parametrize(
    ("cards", "verdict"), [({"SB": "6h5h"}, "bluff"), ({"SB": "KhQh"}, "value"), ({}, "unseen")]
)
def test_a_river_bet_with_two_callers_counts_once(cards, verdict):
    line = "3max 1/2 200: BTN c, SB c, BB x | Ks7d2c x, x, x | 9c x, x, x | Jd b6, c, c"
    assert [fact.showdown for fact in facts(line, **cards)] == [verdict, ""]


@pytest.mark.parametrize(
    ("hole", "board", "lost", "bluff"),
    [
        ("AhQh", "Ks7d2c9cJd", False, True),
        ("Jh3h", "Ks7d2c9cJd", True, False),
        ("ThTs", "Ks7d2c9cJd", True, True),
        ("ThTs", "Ks7d2c9cJd", False, False),
        ("7h2h", "Ks7d2c9cJd", True, False),
        ("2s2h", "Ks7d2c9cJd", True, False),
        ("QhTh", "Ks7d2c9cJd", True, False),
        ("Ah5h", "Ks4d2c3cJd", True, False),
        ("4c3c", "Ks7c2c9cJd", True, False),
        ("Ah3h", "KsKd2c2dJd", True, True),
        ("3h2h", "9s8d7c6cTd", True, True),
    ],
)
def test_bluffs(hole, board, lost, bluff):
    assert is_bluff(parse_cards(hole), parse_cards(board), lost=lost) is bluff
