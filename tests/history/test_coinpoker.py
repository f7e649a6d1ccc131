"""Model-written CoinPoker hands in both layouts."""

from decimal import Decimal

import pytest

from foldline.core.cards import Street, format_cards
from foldline.core.errors import HandError
from foldline.history.hand import Forced
from foldline.history.replay import replay
from foldline.history.sites import coinpoker, ggpoker, pokerstars

SEATS = """CoinPoker Hand #73: NLH (₮1/₮2) 2026/03/02 19:04:11 CET
Table '7' 6-max Seat #1 is the button
Seat 1: Hero (₮40 in chips)
Seat 2: a1 (₮200 in chips)
Seat 3: b2 (₮200 in chips)
"""
# The pot is 40 + 40 + 1.
NEW = f"""{SEATS}a1: posts small blind ₮1
b2: posts big blind ₮2
*** HOLE CARDS ***
Dealt to Hero [Ah Qd]
Dealt to a1
Hero: raises ₮4 to ₮6
a1: folds
b2: calls ₮4
*** FLOP *** [Qs 8c 3h]
b2: ALLIN ₮194
Hero: ALLIN ₮34
b2: RETURN ₮160
*** TURN *** [Qs 8c 3h] [2d]
*** RIVER *** [Qs 8c 3h 2d] [9s]
*** SHOWDOWN ***
b2: shows [Tc Th] (One Pair)
Hero collected ₮78 from pot
*** SUMMARY ***
Total pot ₮81 | Rake ₮2 | Splash Fee ₮1
Board [ Qs 8c 3h 2d 9s ]
Game ended: 2026/03/02 19:05:01 CET
"""
TWICE = (
    NEW.replace("*** TURN", "*** FIRST TURN")
    .replace("*** RIVER", "*** FIRST RIVER")
    .replace("*** SHOWDOWN", "*** SECOND TURN *** [Qs 8c 3h] [Td]\n*** FIRST SHOWDOWN")
    .replace("₮78 from pot", "₮39 from pot\nb2 collected ₮39 from pot")
    .replace("Board [ Qs 8c 3h 2d 9s ]", "FIRST Board [ Qs 8c 3h 2d 9s ]\nSECOND Board [ Qs 8c 3h Td 4s ]")
)
# The pot is 3 antes of 10, and 100 from each of two players.
OLD = """CoinPoker Hand #74: Tournament #9, ₮1 Elm, 5 Seats Hold'em No Limit (50/100 ante 10 play) \
2025/11/02 19:04:11 GMT
Table '9 1' 7-max Seat #1 is the button
Seat 1: wren (5000 in chips)
Seat 2: otter (1010 in chips)
Seat 3: lynx (3000 in chips)
wren: posts the ante 10
otter: posts the ante 10
lynx: posts the ante 10
otter: posts small blind 50
lynx: posts big blind 100
*** HOLE CARDS ***
wren: folds
otter: raises 1000 and is all-in
lynx: folds
Uncalled bet (900) returned to otter
otter collected 230 from pot
*** SUMMARY ***
Total pot 230 | Rake 0
"""
BOMB = f"""{SEATS.replace("NLH (₮1/₮2)", "NLH BombPot (₮1/₮2/₮5)")}Hero: posts ante ₮5
a1: posts ante ₮5
b2: posts ante ₮5
*** HOLE CARDS ***
*** FLOP *** [Qs 8c 3h]
a1: bets ₮4
b2: folds
Hero: folds
Uncalled bet (₮4) returned to a1
a1 collected ₮15 from pot
*** SUMMARY ***
Total pot ₮15 | Rake ₮0
"""


def play(text):
    return replay(coinpoker.read(text))


def splashed(text):
    return text.replace("a1: posts", "MEGA SPLASH dropped ₮100\na1: posts").replace("₮81", "₮181")


def test_an_all_in_is_the_chips_added():
    played = play(NEW)
    assert (played.total_pot, played.rake, played.notes) == (81, 2, ())
    assert played.won_by_seat == {"BTN": 38, "SB": -1, "BB": -40}
    assert (played.hand.currency, played.hand.hero, played.hand.time.hour) == ("USDT", "Hero", 19)


def test_the_second_line_may_name_a_tournament():
    hand = play(NEW.replace("₮", "").replace("Table '7'", "Tournament '₮5 Elm' '7'")).hand
    assert (hand.tournament, hand.currency) == (True, "")


@pytest.mark.parametrize("figure", ["1000", "950", "900 to 1000"])
def test_an_all_in_raise_is_the_stack_however_it_is_printed(figure):
    played = play(OLD.replace("raises 1000", f"raises {figure}"))
    assert (played.total_pot, played.notes, played.hand.tournament) == (230, (), True)


@pytest.mark.parametrize("post", ["AUTOBB ₮2", "posts auto big blind ₮2", "STRADDLE ₮4"])
def test_an_extra_post_is_live(post):
    hand = coinpoker.read(NEW.replace("*** HOLE", f"Hero: {post}\n*** HOLE"))
    kind = Forced.STRADDLE if "STRADDLE" in post else Forced.BIG_BLIND
    assert hand.posts[-1] == ("Hero", kind, Decimal(post[-1]))


def test_a_hand_run_twice_has_the_first_board_and_both_payments():
    played = play(TWICE)
    assert format_cards(played.line.board) == "Qs8c3h2d9s"
    assert played.won_by_seat == {"BTN": -1, "SB": -1, "BB": -1}


@pytest.mark.parametrize("collected", ["₮78", "₮178"])
def test_a_splash_is_in_the_pot_and_is_paid_once(collected):
    played = play(splashed(NEW).replace("₮78", collected))
    assert (played.total_pot, played.won_by_seat["BTN"]) == (181, 138)


def test_the_shares_of_a_splash_are_not_guessed():
    played = play(splashed(TWICE))
    assert (played.total_pot, played.won) == (181, None)
    assert "splash of 100" in played.notes[0]


def test_a_cash_out_that_is_printed_twice_is_paid_once():
    line = "b2 cashed out the hand for ₮7 | Cash Out Fee ₮0.10\n"
    assert play(NEW.replace("*** SUMMARY", line * 2 + "*** SUMMARY")).won_by_seat["BB"] == -33


@pytest.mark.parametrize(
    ("reader", "brand", "post"),
    [
        (coinpoker, "CoinPoker", "posts ante"),
        (pokerstars, "PokerStars", "posts the ante"),
        (ggpoker, "Poker", "posts bomb pot"),
    ],
)
def test_a_bomb_pot_has_only_antes(reader, brand, post):
    hand = reader.read(BOMB.replace("CoinPoker", brand).replace("posts ante", post))
    assert [(each.kind, each.amount) for each in hand.posts] == [(Forced.ANTE, 5)] * 3
    assert {act.street for act in hand.acts} == {Street.FLOP}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BOMB.replace("a1: bets", "*** SECOND FLOP *** [2c 2d 7h]\na1: bets"), "double-board"),
        (BOMB + "SECOND Board [ 2c 2d 7h ]", "double-board"),
        (NEW.replace("NLH", "PLO 4"), "not no-limit hold'em"),
        (NEW.replace("*** FLOP", "*** HAND CANCELLED ***\n*** FLOP"), "cancelled"),
        (NEW.replace("₮160", "₮150"), "does not add up"),
        (NEW[: NEW.index("*** TURN")], "cut off"),
    ],
)
def test_a_hand_that_cannot_be_played_says_why(text, reason):
    with pytest.raises(HandError, match=reason):
        play(text)
