from decimal import Decimal

import pytest

from foldline.core.cards import Street, parse_cards
from foldline.core.errors import HandError
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Total, Uncalled, Verb
from foldline.history.replay import replay
from foldline.table import Line

BOARD = parse_cards("2c7d9hJs3c")
VERBS = {"f": Verb.FOLD, "x": Verb.CHECK, "c": Verb.CALL, "+": Verb.ADD, "r": Verb.RAISE_TO}
BLINDS = "B small_blind 1, C big_blind 2"


def hand(play, posts=BLINDS, stacks=(100, 100, 100), **more):
    """A has the button. `play` is such as `Ar6 Bf Cc4 / Cx A+5`: a name, a verb and an amount."""
    acts = [
        Act(word[0], Street(street), VERBS[word[1]], Decimal(word[2:]) if word[2:] else None)
        for street, words in enumerate(play.split("/"))
        for word in words.split()
    ]
    posted = [
        Post(name, Forced[kind.upper()], Decimal(n)) for name, kind, n in map(str.split, posts.split(","))
    ]
    seats = [Seat(number, chr(64 + number), Decimal(stack)) for number, stack in enumerate(stacks, 1)]
    return Hand(
        site="test",
        id="1",
        sb=Decimal(1),
        bb=Decimal(2),
        seats=seats,
        posts=posted,
        acts=acts,
        button=1,
        **more,
    )


def played(*args, **more):
    result = replay(hand(*args, **more))
    assert Line.parse(str(result.line)) == result.line
    return result


@pytest.mark.parametrize(
    ("play", "pot"),
    [
        ("Af Bf", 2),
        ("Ar6 Bf Cf", 5),
        ("Af B+5 Cf", 4),
        ("Af Br6 Cc4 / B+9 Cf", 12),
        ("Ar6 Bc Cc / B+9 Cf Af", 18),
    ],
)
def test_the_uncalled_bet_is_no_part_of_the_pot(play, pot):
    assert played(play, board=BOARD[:3]).total_pot == pot


def test_chips_added_may_prove_to_be_a_call_for_less():
    assert played("Ar50 Bf C+18", stacks=(100, 100, 20), board=BOARD).total_pot == 41


def test_a_dead_small_blind_leaves_an_empty_seat():
    result = played("Cr6 Af Bf", posts="B big_blind 2")
    assert (result.players, result.total_pot) == (("C", "A", None, "B"), 4)


def test_a_player_who_is_all_in_for_the_ante_keeps_the_blind():
    result = played("Af", "A ante 1, B ante 1, C ante 1, C big_blind 2", (100, 1, 100), board=BOARD)
    assert (result.players, result.total_pot) == (("A", "B", "C"), 3)


def test_a_newcomer_s_post_is_not_the_big_blind():
    result = played("Ax Bf Cx / C+2 Af", "B small_blind 1, A big_blind 2, C big_blind 2", board=BOARD[:3])
    assert (result.players, result.total_pot) == (("A", "B", "C"), 5)


def test_one_ante_is_the_big_blind_s():
    result = played("Ar6 Bf Cf", BLINDS + ", C ante 2")
    assert (result.line.setup.bb_ante, result.total_pot) == (2, 7)


def test_a_fold_out_of_turn_waits_for_its_turn():
    assert [action.seat for action in played("Bf Ar6 Cf").line.actions] == [0, 1, 2]


def test_a_raise_under_the_minimum_makes_the_line_loose():
    assert played("Ar6 Br7 Cf Af").line.setup.loose
    assert not played("Ar6 Br10 Cf Af").line.setup.loose


def test_silence_is_a_fold_only_when_somebody_won():
    assert played("Ar6 Bf", winners={"A"}).total_pot == 5
    with pytest.raises(HandError, match="cut off"):
        played("Ar6 Bf")


@pytest.mark.parametrize(
    ("uncalled", "amount", "agrees"),
    [
        ("OUT", 5, True),
        ("OUT", 9, False),
        ("IN", 9, True),
        ("IN", 5, False),
        ("EITHER", 9, True),
        ("EITHER", 7, False),
    ],
)
def test_a_total_says_whether_it_holds_the_uncalled_bet(uncalled, amount, agrees):
    totals = [Total("the pot", Decimal(amount), Uncalled[uncalled])]
    if agrees:
        assert played("Ar6 Bf Cf", totals=totals).total_pot == 5
    else:
        with pytest.raises(HandError, match="does not add up"):
            played("Ar6 Bf Cf", totals=totals)


def test_an_unprinted_rake_must_be_plausible():
    assert played("Ar6 Bf Cf", totals=[Total("wins", Decimal("4.75"), after_rake=True)]).rake == 0.25
    with pytest.raises(HandError, match="does not add up"):
        played("Ar6 Bf Cf", totals=[Total("wins", Decimal(2), after_rake=True)])


@pytest.mark.parametrize(
    ("play", "more", "reason"),
    [
        ("Ar6 Bf Cc3", {}, "where a call is 4"),
        ("Ar100 Bf Cc98", {"board": BOARD[:4], "winners": {"A"}}, "cut off"),
        ("Ar6 Bf Cf", {"winners": {"B"}}, "not in the hand"),
        ("Ar6 Bf Cf", {"winners": {"Z"}}, "not in the hand"),
        ("Af Bc1 Cx / Bx Cx / Bx Cx / Bx Cx B+9 Cc9", {"board": BOARD}, "out of turn"),
        ("Af Bf", {"board": parse_cards("2c3c4c5c6c7c")}, "3, 4 or 5"),
        ("Af Bf", {"cards": {"A": parse_cards("AcKcQcJc")}}, "not hold'em"),
        ("Af Bf", {"cards": {"A": parse_cards("AcKc"), "B": parse_cards("AcQd")}}, "Ac"),
        ("Ar6.0000000000001 Bf Cf", {}, "too many decimals"),
    ],
)
def test_a_faulty_hand_is_refused_with_its_reason(play, more, reason):
    with pytest.raises(HandError, match=reason):
        played(play, **more)
