from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.errors import FoldlineError, HandError
from foldline.history.replay import replay
from foldline.history.sites import ipoker
from foldline.table import Line

FOLD, SB, BB, CALL, CHECK, BET, ALL_IN, SIT_OUT, ANTE, RAISE = 0, 1, 2, 3, 4, 5, 7, 9, 15, 23
BOARD = {2: ("Flop", "D10 SK H2"), 3: ("Turn", "C7"), 4: ("River", "ST")}


def game(players, *rounds):
    """Players are (name, chips, bet, win), the button first. Actions are written in reverse order."""
    text = '<game gamecode="71"><general><startdate>03-Feb-2021 18:05:09</startdate><players>'
    for seat, (name, chips, bet, win) in enumerate(players, 1):
        text += f'<player win="{win}" name="{name}" seat="{seat}" chips="{chips}" bet="{bet}"'
        text += f' dealer="{int(seat == 1)}"/>'
    text += "</players></general>"
    for number, actions in enumerate(rounds):
        text += f'<round no="{number}">'
        if number == 1:
            text += '<cards type="Pocket" player="Ann">SA HQ</cards>'
        if number in BOARD:
            text += '<cards type="{}" player="">{}</cards>'.format(*BOARD[number])
        for at, (name, kind, paid) in reversed(list(enumerate(actions, 20 * number))):
            text += f'<action no="{at}" player="{name}" type="{kind}" sum="{paid}"/>\n'
        text += "</round>"
    return text + "</game>"


def session(*games, gametype="Holdem NL €1/€2"):
    return (
        f'<?xml version="1.0"?>\n<session sessioncode="5"><general><gametype>{gametype}</gametype>'
        f"<gamecount>{len(games)}</gamecount><currency>GBP</currency><nickname>Ann</nickname></general>"
    ) + "\n".join(games)


def play(*games, **header):
    (text,) = ipoker.split([session(*games, **header)])
    played = replay(ipoker.read(text))
    assert Line.parse(str(played.line)) == played.line
    return played


BLINDS = [("Bo", SB, "€1"), ("Cy", BB, "€2")]
RAKED = game(
    [("Ann", "€200", "€14", "€20.40"), ("Bo", "€200", "€1", "€0"), ("Cy", "€200", "€6", "€0")],
    BLINDS,
    [("Ann", RAISE, "€6"), ("Bo", FOLD, "€0"), ("Cy", CALL, "€4")],
    [("Cy", CHECK, "€0"), ("Ann", BET, "€8"), ("Cy", FOLD, "€0")],
)


def walk(stack):
    players = [("Ann", stack, 0, 0), ("Bo", 200, 1, 0), ("Cy", 200, 2, 3)]
    return game(players, BLINDS, [("Ann", FOLD, 0), ("Bo", FOLD, 0)])


def test_a_raked_hand_that_ends_on_a_returned_bet():
    played = play(RAKED)
    hand = played.hand
    assert (played.total_pot, played.rake) == (13, Decimal("0.6"))
    assert (hand.id, hand.hero, hand.currency, hand.winners) == ("71", "Ann", "EUR", {"Ann"})
    assert "".join(map(str, hand.cards["Ann"] + hand.board)) == "AsQhTdKs2h"
    assert str(hand.time) == "2021-02-03 18:05:09"


@pytest.mark.parametrize(
    ("written", "stack"),
    [("1 480", "1480"), ("368,55€", "368.55"), ("1.500", "1500"), ("RSD1,110.25", "1110.25")],
)
def test_a_walk_with_stacks_in_any_locale(written, stack):
    played = play(walk(written))
    assert (played.total_pot, played.hand.seats[0].stack) == (2, Decimal(stack))


def test_a_raise_is_a_total_and_an_all_in_for_less_is_added():
    players = [("Ann", 200, 200, 170), ("Bo", 30, 30, 60), ("Cy", 200, 2, 0)]
    actions = [("Ann", RAISE, 6), ("Bo", RAISE, 18), ("Cy", FOLD, 0), ("Ann", RAISE, 200), ("Bo", ALL_IN, 12)]
    assert play(game(players, BLINDS, actions, [], [], [])).total_pot == 62


def test_a_returning_players_post_is_partly_dead():
    players = [("Ann", 200, 3, 6), ("Bo", 200, 1, 0), ("Cy", 200, 2, 0)]
    actions = [("Ann", CHECK, 0), ("Bo", FOLD, 0), ("Cy", FOLD, 0)]
    assert play(game(players, [*BLINDS, ("Ann", BB, 3)], actions)).total_pot == 6


def test_the_ante_of_a_player_who_sits_out_stays_in_the_pot():
    players = [("Ann", 200, 1, 0), ("Bo", 200, 2, 0), ("Di", 200, 1, 0), ("Cy", 200, 3, 7)]
    antes = [(name, ANTE, 1) for name, *_ in players]
    played = play(game(players, antes + BLINDS, [("Di", SIT_OUT, 0), ("Ann", FOLD, 0), ("Bo", FOLD, 0)]))
    assert (played.total_pot, played.players) == (6, ("Ann", "Bo", "Cy"))


def test_a_tournament_level_is_found_behind_a_short_big_blind():
    players = [("Ann", 900, 60, 110), ("Bo", 900, 25, 0), ("Cy", 25, 25, 0)]
    rounds = [("Bo", SB, 25), ("Cy", BB, 25)], [("Ann", CALL, 60), ("Bo", FOLD, 0)], [], [], []
    played = play(game(players, *rounds), gametype="Holdem SL")
    assert (played.hand.tournament, played.hand.sb, played.hand.bb, played.total_pot) == (True, 25, 60, 75)


def test_a_hand_keeps_its_text_as_the_session_grows():
    grown = session(RAKED, walk(200)) + "</session>"
    first, _ = ipoker.split(grown[at : at + 7] for at in range(0, len(grown), 7))
    assert [first] == list(ipoker.split([session(RAKED)]))


def test_only_single_characters_are_unescaped():
    named = RAKED.replace("Bo", "B&amp;&#233; (host)&big;")
    assert "B&é (host)&big;" in play('<!DOCTYPE x [<!ENTITY big "boom">]>' + named).players


def test_chat_is_no_action():
    chat = '<chat><![CDATA[<action no="1" player="Bo" type="5" sum="9"/>]]></chat></round>'
    assert play(RAKED.replace("</round>", chat)).total_pot == 13


@pytest.mark.parametrize("name", ["Holdem L", "Holdem PL", "Omaha NL", "Six Plus Holdem NL"])
def test_other_games_are_refused(name):
    with pytest.raises(HandError, match="not no-limit"):
        play(RAKED, gametype=f"{name} $1/$2")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("</game>", "", "cut off"),
        ("€14", "€15", "add up"),
        ("€20.40", "€40", "add up"),
        ('"5"', '"55"', "type"),
    ],
)
def test_a_faulty_hand_gives_its_reason(old, new, reason):
    with pytest.raises(HandError, match=reason):
        play(RAKED.replace(old, new))


@given(st.integers(0, len(session(RAKED))), st.integers(0, 9), st.text('<>/"&#;09.,-X ²', max_size=4))
def test_damage_never_gives_another_pot_or_another_error(at, lost, put):
    whole = session(RAKED)
    for text in ipoker.split([whole[:at] + put + whole[at + lost :]]):
        with suppress(FoldlineError):
            assert replay(ipoker.read(text)).total_pot == 13
