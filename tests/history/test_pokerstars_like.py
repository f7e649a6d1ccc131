"""PokerStars' format as other rooms and converters write it. The hands are model-written."""

from decimal import Decimal
from itertools import permutations

import pytest
from sample_histories import HISTORIES

from foldline import read_hands
from foldline.history.sites import pokerstars_like
from foldline.history.splitting import hands_in

GAME = "Hold'em No Limit"
LINE = "3max 1/2 100bb rake 5% cap 0.6 nfnd: BTN r6, BB c | 2c7dJs x, b8, f"
BODY = HISTORIES["pokerstars"].partition("\n")[2]


def text_of(brand="PokerBros Hand", game=GAME, number="41"):
    return f"{brand} #{number}: {game} ($1/$2 USD) - 2026/03/02 19:04:11 UTC\n{BODY}\n"


def only(text):
    result = read_hands(text=text, threads=1)
    assert result.skipped == ()
    [hand] = result.hands
    return hand


def refusal(text):
    result = read_hands(text=text, threads=1)
    [skip] = result.skipped
    assert not result.hands
    return skip.reason


@pytest.mark.parametrize(
    "brand", ["Betfair Hand", "PPPoker Hand", "ClubGG Hand", "1WinPoker Hand", "Elm Room Poker Game", "Hand"]
)
def test_any_brand_is_read(brand):
    hand = only(text_of(brand))
    assert (hand.site, hand.id, str(hand.line), hand.total_pot) == ("pokerstars_like", "41", LINE, 13)


@pytest.mark.parametrize(
    "game",
    ["NLH", "NLH No Limit", "No Limit Texas Hold'em", "NL Holdem", "Texas Hold'em (No Limit)", "NLHE"],
)
def test_the_game_has_many_names(game):
    assert str(only(text_of(game=game)).line) == LINE


@pytest.mark.parametrize(
    "game",
    [
        *("PLO", "Omaha No Limit", "Hold'em Limit", "Pot Limit Texas Hold'em", "FLH", "NLH 6+", "6+ NLH"),
        *("6+ Texas Hold'em No Limit", "Short Deck No Limit Texas Hold'em", "Short Deck NLH No Limit"),
    ],
)
def test_other_games_are_refused(game):
    assert "not no-limit hold'em" in refusal(text_of(game=game))


@pytest.mark.parametrize("size", [37, 1 << 16])
def test_each_site_keeps_its_own_hands_in_a_joined_file(size):
    brands = {"PPPoker": "pokerstars_like", "Poker": "ggpoker", "CoinPoker": "coinpoker"}
    brands["PokerStars"] = "pokerstars"
    for order in permutations(brands):
        texts = [text_of(f"{brand} Hand") for brand in order * 2]
        joined = "".join(texts)
        found = hands_in("file", (joined[at : at + size] for at in range(0, len(joined), size)))
        assert [(hand.site, hand.text) for hand in found] == [
            (brands[brand], text.strip()) for brand, text in zip(order * 2, texts, strict=True)
        ]


@pytest.mark.parametrize(
    "text",
    [
        text_of("GGPoker Hand"),
        text_of("HerPoker Hand", number="RC41"),
        text_of("Dealt toPokerStars Zoom Hand"),
        "Bovada Hand #1: HOLDEM Tournament #2 TBL#3, Turbo- Level 1 (10/20)\nSeat 1: Dealer (500 in chips)\n",
        "Game #1: Table €4 NL - 0.02/0.04 - No Limit Hold'Em\n*** Seated players ***\n",
    ],
)
def test_other_readers_hands_are_left_alone(text):
    assert not pokerstars_like.recognises(text)


def test_an_ante_of_and_a_colon_after_the_total():
    antes = "".join(f"{name}: posts an ante of $1\n" for name in ("Zoë", "Bob", "Cy"))
    text = text_of().replace("Bob: posts", antes + "Bob: posts").replace("$12.40", "$15.40")
    assert only(text.replace("Total pot $13.00", "Total pot: $16")).total_pot == 3 + 13


@pytest.mark.parametrize("collected", ["12.40", "12.30"])
def test_a_tax_is_in_or_out_of_the_pot(collected):
    text = text_of("Poker Hand").replace("$0.60", "$0.60 | Tax $0.10").replace("12.40", collected)
    hand = only(text)
    assert (hand.total_pot, hand.rake, hand.won["BTN"]) == (13, Decimal("0.6"), Decimal(collected) - 6)


def test_a_tax_does_not_excuse_winnings_that_fit_neither_reading():
    text = text_of("Poker Hand").replace("$0.60", "$0.60 | Tax $0.10").replace("12.40", "12.35")
    assert "does not add up" in refusal(text)
