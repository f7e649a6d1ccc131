import json
from decimal import Decimal

import pytest

from foldline.core.cards import parse_cards
from foldline.core.errors import HandError
from foldline.history.pipeline import hand_from_text
from foldline.history.sites import ohh

LINE = "3max 0.1/0.2 100bb rake 4.5% cap 0.6 nfnd: BTN r0.6, SB r2.1, BTN c | Kh7d2c b3, f"


def actions(*rows):
    return [{"player_id": player, "action": action, "amount": amount} for player, action, amount in rows]


def document(three_bet=2.0, call=1.5, pot=4.4, **changes):
    blinds = (1, "Post SB", 0.1), (2, "Post BB", 0.2)
    preflop = actions(*blinds, (0, "Raise", 0.6), (1, "Raise", three_bet), (2, "Fold", 0), (0, "Call", call))
    fields = {
        "spec_version": "1.4.6",
        "game_number": "A17",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "small_blind_amount": 0.1,
        "big_blind_amount": "0.20",
        "dealer_seat": 1,
        "hero_player_id": 0,
        "players": [{"id": at, "seat": at + 1, "name": f"}}{at}", "starting_stack": 20} for at in range(3)],
        "rounds": [
            {"street": "Preflop", "actions": preflop},
            {
                "street": "Flop",
                "cards": ["Kh", "7d", "2c"],
                "actions": actions((1, "Bet", 3), (0, "Fold", 0)),
            },
        ],
        "pots": [{"amount": pot, "rake": 0.2, "player_wins": [{"player_id": 1, "win_amount": 4.2}]}],
    }
    return {"ohh": fields | changes}


@pytest.mark.parametrize("amounts", [(2.0, 1.5, 4.4), (2.1, 1.5, 4.4), (2.1, 2.1, 4.4), (2.1, 2.1, 7.4)])
def test_chips_added_and_street_totals_give_the_same_hand(amounts):
    played = hand_from_text(json.dumps(document(*amounts)))
    assert (played.total_pot, played.rake, played.hand.hero) == (Decimal("4.4"), Decimal("0.2"), "}0")
    assert str(played.line) == LINE


def test_a_raise_that_adds_up_both_ways_is_noted():
    steal = actions(
        (1, "Post SB", 0.1), (2, "Post BB", 0.2), (0, "Fold", 0), (1, "Raise", 0.5), (2, "Fold", 0)
    )
    played = hand_from_text(json.dumps(document(pot=0.4, rounds=[{"street": "Preflop", "actions": steal}])))
    assert "SB r0.6" in str(played.line)
    assert "chips added" in played.notes[0]


def test_hands_in_a_row_in_an_array_or_after_a_cut():
    one = json.dumps(document())
    for text in (one + one, f"[{one},\n{one}]\n"):
        assert list(ohh.split(iter(text))) == [one, one]
    cut, whole = ohh.split([one[:200] + one])
    assert (ohh.hand_id(cut), whole) == ("A17", one)
    with pytest.raises(HandError, match="cut off"):
        ohh.read(cut)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"pot": 4.5}, "does not add up"),
        ({"game_type": "Omaha"}, "Omaha"),
        ({"bet_limit": {"bet_type": "FL"}}, "fixed-limit"),
        ({"players": "nobody"}, "not the list"),
        ({"big_blind_amount": float("nan")}, "finite"),
        ({"rounds": [{"street": "Preflop", "actions": actions((7, "Fold", 0))}]}, "No player"),
        ({"rounds": [{"street": "Preflop", "actions": actions((0, "Tip", 1))}]}, "not known"),
    ],
)
def test_refusals(changes, reason):
    with pytest.raises(HandError, match=reason):
        hand_from_text(json.dumps(document(**changes)))


def test_nesting_is_bounded():
    with pytest.raises(HandError, match=r"nested|not valid"):
        ohh.read('{"ohh": {"players": ' + "[" * 150_000)


def played_with(*rows, **changes):
    hand = document(**changes)
    hand["ohh"]["rounds"][0]["actions"] += actions(*rows)
    return hand_from_text(json.dumps(hand))


def test_money_added_to_the_pot_is_in_it_and_an_adjustment_is_not():
    assert played_with((None, "Add to Pot", 1), pot=5.4).total_pot == Decimal("5.4")
    adjusted = played_with((0, "Player Adjustment", -2), (1, "Player Adjustment", 2))
    assert (str(adjusted.line), adjusted.total_pot) == (LINE, Decimal("4.4"))
    assert "outside the pot" in adjusted.notes[0]


@pytest.mark.parametrize(("code", "currency"), [("XPM", ""), ("PPC", ""), ("EUR", "EUR")])
def test_play_money(code, currency):
    assert played_with(currency=code).hand.currency == currency


def test_null_blinds_come_from_the_posts():
    played = played_with(small_blind_amount=None, big_blind_amount=None)
    assert (str(played.line), played.hand.sb, played.hand.bb) == (LINE, Decimal("0.1"), Decimal("0.2"))


def test_cards_in_the_list_of_players():
    players = document()["ohh"]["players"]
    players[0]["cards"], players[1]["cards"] = ["Ah", "Qd"], ["??", "??"]
    assert played_with(players=players).hand.cards == {"}0": parse_cards("AhQd")}


def test_an_unknown_action_leaves_a_note_or_skips_the_hand():
    assert played_with((0, "Stands Up", 0), (1, "Mucks Cards", 0)).notes == ()
    assert "time bank" in played_with((0, "Time Bank", 0)).notes[0]
    players = [*document()["ohh"]["players"], {"id": 3, "seat": 4, "name": "late", "starting_stack": 20}]
    with pytest.raises(HandError, match=r"gives up.*not known.*late"):
        played_with((3, "Gives Up", 0), players=players)
