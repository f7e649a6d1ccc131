from datetime import datetime
from decimal import Decimal
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.errors import FoldlineError, HandError
from foldline.history.replay import replay
from foldline.table import Line

site = import_module("foldline.history.sites.888poker")

# Before the flop 3 + 3 + 0.50, on it 4 + 4. The turn's 9 is not called.
CASH = """\
#Game No : 7001
***** 888poker Hand History for Game 7001 *****
$0.50/$1 Blinds No Limit Holdem - *** 09 03 2024 21:05:44
Table Quarry 6 Max (Real Money)
Seat 2 is the button
Total number of players : 3
Seat 2: Big C (host) ( $368.55 )
Seat 4: wren ( $1,480 )
Seat 9: otter ( $60 )
wren posts small blind [$0.50]
otter posts big blind [$1]
** Dealing down cards **
Dealt to otter [ Ah, Qd ]
Big C (host) raises [$3]
wren folds
otter calls [$2]
** Dealing flop ** [ Qs, 7c, 2d ]
otter checks
Big C (host) bets [$4]
otter calls [$4]
** Dealing turn ** [ Jh ]
otter bets [$9]
Big C (host) folds
** Summary **
otter collected [ $13.80 ]
"""

TOURNAMENT = """\
***** 888.ro Hand History for Game 7002 *****
{stakes} Blinds No Limit Holdem - ***
Tournament #55 4,50 $ + 0,50 $ - Table #1 4 Max (Real Money)
Seat 1 is the button
Seat 1: wren ( 12.400 $ )
Seat 7: otter ( 3.100 $ )
{play}
** Dealing flop ** [ 2c, 7d, 9h ]
** Dealing turn ** [ Js ]
** Dealing river ** [ 3c ]
** Summary **
otter shows [ Ac, Ad ]
otter collected [ 6.200 $ ]
"""


def played(text):
    result = replay(site.read(text))
    assert Line.parse(str(result.line)) == result.line
    return result


def spelt(cards):
    return "".join(map(str, cards))


def test_a_raked_hand_that_ends_on_a_returned_bet():
    result = played(CASH)
    hand = result.hand
    assert (result.total_pot, result.rake) == (Decimal("14.5"), Decimal("0.7"))
    assert result.players == ("Big C (host)", "wren", "otter")
    assert (hand.id, hand.currency, hand.hero, spelt(hand.board)) == ("7001", "USD", "otter", "Qs7c2dJh")
    assert hand.time == datetime.fromisoformat("2024-03-09 21:05:44")


def test_collected_may_hold_the_uncalled_bet():
    result = played(CASH.replace("$13.80", "$22.80"))
    assert (result.total_pot, result.rake) == (Decimal("14.5"), Decimal("0.7"))


@pytest.mark.parametrize(
    ("printed", "stack"),
    [
        ("1 480", "1480"),
        ("1\xa0480,25 $", "1480.25"),
        ("368,55$", "368.55"),
        ("3.530 $", "3530"),
        ("1.183.764 €", "1183764"),
        ("42.797,60 $", "42797.6"),
        ("$1,283.15", "1283.15"),
    ],
)
def test_amounts_of_every_locale(printed, stack):
    assert site.read(CASH.replace("$1,480", printed)).seats[1].stack == Decimal(stack)


def test_play_money_has_no_currency():
    result = played(CASH.replace("$", ""))
    assert (result.hand.currency, result.total_pot) == ("", Decimal("14.5"))


@pytest.mark.parametrize(
    "printed",
    [
        ("Eh, Dd", "Ds, 7c, 2d", "Knh"),
        ("Òh, Äd", "Äs, 7c, 2d", "Âh"),
        ("Ac, Qd", "Qp, 7t, 2d", "Jc"),
        ("AHerz, QKaro", "QPik, 7Kreuz, 2Karo", "JHerz"),
    ],
)
def test_translated_cards(printed):
    text = CASH
    for english, translated in zip(("Ah, Qd", "Qs, 7c, 2d", "Jh"), printed, strict=True):
        text = text.replace(english, translated)
    hand = site.read(text)
    assert (spelt(hand.cards["otter"]), spelt(hand.board)) == ("AhQd", "Qs7c2dJh")


def test_a_dead_blind_is_dead_and_live():
    text = CASH.replace("** Dealing down", "Big C (host) posts dead blind [$0.50 + $1]\n** Dealing down")
    assert played(text.replace("raises [$3]", "raises [$2]")).total_pot == 15


def test_a_blank_name():
    assert played(CASH.replace("wren", "")).total_pot == Decimal("14.5")


def test_chat_is_no_action():
    chat = "wren: otter bets [$50]\nwren: ***** 888poker Hand History for Game 1 *****\notter checks"
    (text,) = site.split([CASH.replace("otter checks", chat)])
    assert played(text).total_pot == Decimal("14.5")


def test_a_bet_called_all_in_for_less():
    play = "wren posts small blind [500 $]\notter posts big blind [1.000 $]\n"
    play += "wren raises [11.900 $]\notter calls [2.100 $]"
    result = played(TOURNAMENT.format(stakes="500 $/1.000 $", play=play))
    assert (result.total_pot, result.hand.currency, result.hand.tournament) == (6200, "", True)


def test_all_ins_forced_as_unequal_antes():
    play = "wren posts ante [12.400 $]\notter posts ante [3.100 $]"
    result = played(TOURNAMENT.format(stakes="900 $/0 $", play=play))
    assert (result.total_pot, result.players) == (6200, ("wren", "otter"))


def test_a_board_run_twice_keeps_the_first():
    play = "wren posts ante [3.100 $]\notter posts ante [3.100 $]"
    text = TOURNAMENT.format(stakes="5 $/10 $", play=play)
    hand = site.read(text.replace("** Summary", "** Dealing river ** [ 4d ]\n** Summary"))
    assert spelt(hand.board) == "2c7d9hJs3c"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("No Limit Holdem", "Pot Limit Omaha", "not no-limit"),
        ("No Limit Holdem", "Fix Limit Holdem", "not no-limit"),
        ("otter collected [ $13.80 ]", "", "cut off"),
        ("$13.80", "$40", "does not add up"),
        ("Qs, 7c, 2d", "Qs, 7c", "wrong number of cards"),
        ("[ Jh ]", "[ Zh ]", "cannot be read"),
    ],
)
def test_a_hand_is_skipped_with_its_reason(old, new, reason):
    with pytest.raises(HandError, match=reason):
        played(CASH.replace(old, new))


def test_skins_are_recognised_and_other_sites_are_not():
    assert site.recognises(CASH.replace("888poker", "SomeSkin.com"))
    assert not site.recognises(CASH.replace("888poker ", ""))
    assert not site.recognises("***** Other Poker Hand History for Game 1 *****\nNL $1/$2 Texas Hold'em")


@given(st.integers(1, 200))
def test_a_file_splits_alike_in_pieces_of_any_size(size):
    text = CASH + CASH.replace("7001", "7003")
    hands = site.split(text[at : at + size] for at in range(0, len(text), size))
    assert [site.hand_id(hand) for hand in hands] == ["7001", "7003"]


@given(st.integers(0, len(CASH)))
def test_a_cut_never_changes_the_pot(end):
    try:
        result = played(CASH[:end])
    except FoldlineError:
        assert end < len(CASH) - 1
    else:
        assert result.total_pot == Decimal("14.5")
