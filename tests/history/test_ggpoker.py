"""GGPoker hands, with pots added up by hand."""

from decimal import Decimal

import pytest

from foldline.core.errors import HandError
from foldline.history.replay import replay
from foldline.history.sites import ggpoker, pokerstars
from foldline.table import Line

GAME = "Hold'em No Limit ($5/$10)"
HAND = f"""Poker Hand #RC77: {GAME} - 2024/05/06 07:08:09
Table 'Birch' 6-max Seat #1 is the button
Seat 1: Hero ($1,000 in chips)
Seat 2: a1 ($1,000 in chips)
Seat 3: b2 ($1,200 in chips)
a1: posts small blind $5
b2: posts big blind $10
*** HOLE CARDS ***
Dealt to Hero [Qh Qd]
Dealt to a1
Dealt to b2
Hero: raises $20 to $30
a1: folds
b2: calls $20
*** FLOP *** [2c 7d Js]
b2: bets $1,170 and is all-in
Hero: calls $970 and is all-in
Uncalled bet ($200) returned to b2
Hero: Chooses to EV Cashout
*** TURN *** [Js 7d 2c] [3h]
*** RIVER *** [Js 7d 2c 3h] [9s]
Hero: Pays Cashout Risk ($310.5)
*** SHOWDOWN ***
Hero collected $1,985 from pot
*** SUMMARY ***
Total pot $2,005 | Rake $15 | Jackpot $5 | Bingo $0
Board [Js 7d 2c 3h 9s]
"""


def play(*changes):
    text = HAND
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    played = replay(ggpoker.read(text))
    assert Line.parse(str(played.line)) == played.line
    return played


def test_an_id_with_letters_and_cash_out_lines():
    played = play()
    assert (played.hand.id, played.hand.hero, played.total_pot, played.rake) == ("RC77", "Hero", 2005, 15)


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [("*** RIVER", "*** FIRST RIVER"), ("*** SHOW", "*** THIRD RIVER *** [Js 7d 2c 3h] [As]\n*** SHOW")],
    ],
)
def test_the_board_is_the_first_run_as_dealt(changes):
    assert "".join(map(str, play(*changes).hand.board)) == "2c7dJs3h9s"


def test_a_cash_drop_is_house_money():
    played = play(
        ("a1: posts", "Cash Drop to Pot : total $100\na1: posts"), ("2,005", "2,105"), ("1,985", "2,085")
    )
    assert (played.total_pot, played.line.setup.house) == (2005 + 100, 100)


def test_a_missed_blind_is_dead():
    played = play(("*** HOLE", "a1: posts missed blind $5\n*** HOLE"), ("2,005", "2,010"), ("1,985", "1,990"))
    assert played.total_pot == 2005 + 5


def test_a_straddle():
    played = play(
        ("*** HOLE", "Hero: straddle $20\n*** HOLE"),
        ("Hero: raises $20 to $30\n", ""),
        ("b2: calls $20", "b2: calls $10\nHero: checks"),
        ("1,170", "1,180"),
        ("$970", "$980"),
    )
    assert (played.line.setup.straddle, played.total_pot) == (20, 2005)


def test_bet_and_muck_is_a_bet():
    assert (
        play(("b2: bets", "b2: Bet & Muck"), ("*** SHOW", "b2: Bet & Muck folds\n*** SHOW")).line
        == play().line
    )


@pytest.mark.parametrize("level", ["Level3 (5/10)", "Level3(5/10(1))"])
def test_a_tournament_name_may_hold_anything(level):
    hand = play((GAME, f"Tournament #9, Omaha Fans: $1,000 (2/3 left) Hold'em No Limit - {level}")).hand
    assert (hand.tournament, hand.sb, hand.bb) == (True, Decimal(5), Decimal(10))


@pytest.mark.parametrize(
    "game",
    ["PLO ($5/$10)", "ShortDeck No Limit ($10)", "Tournament #9, Hold'em No Limit Fans PLO - Level3 (5/10)"],
)
def test_other_games(game):
    with pytest.raises(HandError, match="not no-limit"):
        play((GAME, game))


def test_only_its_own_text_is_claimed():
    assert ggpoker.recognises(HAND)
    assert not pokerstars.recognises(HAND)
    assert not ggpoker.recognises(f"Other Room {HAND}")
