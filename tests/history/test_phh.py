import random
import warnings
from datetime import datetime
from decimal import Decimal

import pytest

from foldline.core.cards import parse_cards
from foldline.core.errors import HandError
from foldline.history.pipeline import hand_from_text
from foldline.history.sites import phh
from foldline.study.game.hand import find_hand
from foldline.table import Line


def document(**changes):
    fields = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "starting_stacks": [200, 200, 200],
        "actions": ["d dh p1 ????", "d dh p3 AsKs # a comment", "# another", "p3 cbr 6", "p1 f", "p2 f"],
    }
    return "".join(f"{key} = {value}\n" for key, value in (fields | changes).items())


def test_a_hand_needs_no_number_names_or_cards():
    played = hand_from_text(document(year=2024, month=2, day=29, time="20:15:00"))
    assert (played.hand.id, played.total_pot, played.rake) == ("", 5, None)
    assert list(played.hand.cards) == ["p3"]
    assert played.hand.time == datetime.fromisoformat("2024-02-29 20:15")


@pytest.mark.parametrize(
    ("changes", "pot"),
    [
        ({"antes": [0, 2, 0]}, 7),
        ({"antes": [0, 2, 0], "ante_trimming_status": "true"}, 5),
        ({"starting_stacks": "[inf, inf, inf]"}, 5),
        ({"blinds_or_straddles": "[0.1, 0.30000000000000004, 0]"}, Decimal("0.7")),
        ({"blinds_or_straddles": [1, 2, -2], "actions": ["p3 cc", "p1 cbr 8", "p2 f", "p3 f"]}, 6),
        ({"blinds_or_straddles": [1, 2, 4], "actions": ["p1 cbr 12", "p2 f", "p3 f"]}, 10),
        ({"blinds_or_straddles": [0, 2, 0]}, 4),
        ({"finishing_stacks": [199, 198, 203], "winnings": [0, 0, 5]}, 5),
    ],
)
def test_pots(changes, pot):
    assert hand_from_text(document(**changes)).total_pot == pot


def test_chips_that_vanish_are_rake():
    assert hand_from_text(document(finishing_stacks=[199, 198, 202.5])).rake == Decimal("0.5")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"variant": "'PO'"}, "pot-limit Omaha"),
        ({"finishing_stacks": [199, 197, 204]}, "does not add up"),
        ({"finishing_stacks": [199, 198, 210]}, "does not add up"),
        ({"winnings": [0, 0, 50]}, "does not add up"),
        ({"actions": ["p3 cbr 6"]}, "stops at a decision"),
        ({"actions": ["p3 cc", "p1 cc", "p2 cc"]}, "cut off"),
        ({"actions": ["p9 f"]}, "not an action"),
        ({"actions": ["p3 cbr nan"]}, "finite"),
        ({"actions": 3}, "not the list"),
        ({"antes": [0]}, "each of the 3"),
        ({"antes": "[" * 5000}, "nesting"),
        ({"a." * 6000 + "a": 1}, "nesting"),
    ],
)
def test_refusals(changes, reason):
    with pytest.raises(HandError, match=reason):
        hand_from_text(document(**changes))


def test_tables_name_the_hands_that_have_no_number():
    text = f"[4]\n{document()}\n['five'] # note\n{document()}\n[6]\n{document(hand=60)}"
    assert [phh.read(part).id for part in phh.split(iter(text))] == ["4", "five", "60"]


def play_at_random(pokerkit, rng):
    players = rng.randint(2, 9)
    antes = rng.choice([0, 1, {1: 4}])
    blinds = (2, 4, 8) if players > 3 and rng.random() < 0.3 else (2, 4)
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), antes == 1, antes, blinds, blinds[-1])
    stacks = [rng.randint(14, 300) for _ in range(players)]
    state = game(stacks, players)
    while state.status:
        if rng.random() < 0.25 and state.can_complete_bet_or_raise_to():
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(rng.choice([least, most, rng.randint(least, most)]))
        elif rng.random() < 0.5 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
    history = pokerkit.HandHistory.from_game_state(game, state, finishing_stacks=state.stacks)
    return history.dumps(), state


def pot_of(pokerkit, state):
    """PokerKit leaves the whole last bet of a player who wins unopposed outside the pot."""
    collections = [step.bets for step in state.operations if isinstance(step, pokerkit.BetCollection)]
    pushed = sum(sum(step.amounts) for step in state.operations if isinstance(step, pokerkit.ChipsPushing))
    folds = sum(isinstance(step, pokerkit.Folding) for step in state.operations)
    return pushed + (max(collections[-1]) if folds == state.player_count - 1 else 0)


def test_pots_agree_with_pokerkit():
    pokerkit = pytest.importorskip("pokerkit")
    rng = random.Random(5)
    for _ in range(120):
        with warnings.catch_warnings(action="ignore"):
            text, state = play_at_random(pokerkit, rng)
        played = hand_from_text(text)
        assert played.total_pot == pot_of(pokerkit, state), text
        assert Line.parse(str(played.line)) == played.line


def test_a_hand_that_stops_is_studied_at_that_decision():
    six = {"antes": [0] * 6, "blinds_or_straddles": [1, 2, 0, 0, 0, 0], "starting_stacks": [200] * 6}
    found = find_hand(document(**six, actions=["d dh p4 AsKs", "p3 cbr 6"]))
    assert found.line == Line.parse("6max 1/2: UTG r6")
    assert (found.hero, found.cards, found.result) == ("HJ", {"HJ": parse_cards("AsKs")}, None)
    flop = find_hand(document(actions=["p3 cbr 6", "p1 f", "p2 cc", "d db Kh7h2c"]))
    assert (flop.line, flop.hero) == (Line.parse("3max 1/2: BTN r6, BB c | Kh7h2c"), "BB")
