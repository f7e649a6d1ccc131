from decimal import Decimal

import pytest

from foldline.core.errors import CardError, IllegalActionError, LineError
from foldline.table import Line, Move, Pot, Setup

BOARD = "| Kh7h2c | 4s | 9d"


def at(text):
    return Line.parse(text).table()


def amounts(*numbers):
    return tuple(Decimal(str(number)) for number in numbers)


@pytest.mark.parametrize(
    ("line", "move", "amount", "rule"),
    [
        ("6max 1/2: CO r6", Move.CHECK, None, "BTN cannot check: there is 6 to call"),
        ("6max 1/2: SB c", Move.CALL, None, "nothing to call"),
        ("6max 1/2: CO r6", Move.RAISE, 9, "under the minimum of 10"),
        ("6max 1/2 straddle 4:", Move.RAISE, 7, "under the minimum of 8"),
        ("2max 1/2: c, x | Kh7h2c", Move.BET, 1, "under the minimum of 2"),
        ("2max 1/2 BB=3: c, x | Kh7h2c a", Move.RAISE, 10, "no chips to call more"),
        ("6max 1/2 BTN=5: CO r6", Move.RAISE, 5, "a call is already all-in"),
        ("6max 1/2 BTN=8: CO r6, BTN a, BB c", Move.RAISE, 40, "does not reopen"),
        ("3max 1/2 BB=3: c, c, x | Kh7h2c x, a, c", Move.RAISE, 10, "does not reopen"),
        ("6max 1/2:", Move.RAISE, 201, "200 at most"),
        ("6max 1/2 chip 1:", Move.RAISE, 4.5, "chips of 1"),
        ("6max 1/2:", Move.BET, 6, "so raise"),
        ("2max 1/2: c, x | Kh7h2c", Move.RAISE, 6, "so bet"),
        ("6max 1/2:", Move.RAISE, None, "needs an amount"),
        ("6max 1/2:", Move.CALL, 2, "takes no amount"),
        ("6max 1/2:", "z", None, "not a move"),
        ("2max 1/2: f", Move.CHECK, None, "folded to BB"),
        ("2max 1/2: c, x", Move.CHECK, None, "flop must be dealt"),
        ("2max 1/2: a, c", Move.CHECK, None, "all-in"),
        (f"2max 1/2: c, x {BOARD} x, x", Move.CHECK, None, "river's betting is done"),
    ],
)
def test_a_refused_action_names_its_rule_and_changes_nothing(line, move, amount, rule):
    table = at(line)
    assert rule in table.why_not(move, amount)
    with pytest.raises(IllegalActionError, match=rule):
        table.act(move, amount)
    assert vars(table) == vars(at(line))


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    table = at("6max 1/2 HJ=13 CO=18: UTG r10, HJ a, CO a, BB c")
    assert table.decision().min_wager == 26
    assert table.why_not(Move.RAISE, 26) is None
    assert "reopen" in at("6max 1/2 HJ=13 CO=17: UTG r10, HJ a, CO a, BB c").why_not(Move.RAISE, 50)


def test_the_straddler_acts_last():
    table = at("6max 1/2 straddle 4: HJ c, BB f")
    assert (table.to_act, table.to_call, table.opponent()) == (0, 0, 1)


def test_a_short_big_blind_leaves_the_full_price_only_while_someone_can_match_it():
    assert at("3max 1/2 BB=1.5:").to_call == 2
    assert at("2max 1/2 BB=1.5:").to_call == Decimal("0.5")
    table = at("2max 1/2 BB=0.4:")
    assert (table.needs_cards, table.pot) == (True, Decimal("0.8"))


def test_a_player_all_in_for_part_of_the_ante_wins_only_that_part_of_each():
    assert at("3max 10/20 ante 5 BTN=3: SB c, BB x").pots() == (Pot(9, (0, 1, 2)), Pot(44, (1, 2)))


def test_a_short_big_blind_posts_the_blind_before_the_ante_which_is_dead():
    assert at("3max 10/20 bbante 20 BB=25: BTN r60, SB c").pots() == (Pot(65, (0, 1, 2)), Pot(80, (0, 1)))


def test_side_pots_are_won_apart_and_the_uncalled_part_goes_back():
    table = at(f"3max 1/2 BTN=100 SB=10 BB=40: a, c, c {BOARD}")
    assert table.stacks == [60, 0, 0]
    assert table.payouts({0: 1, 1: 3, 2: 2}) == (0, 30, 60)
    with pytest.raises(LineError, match="strength of BB"):
        table.payouts({0: 1, 1: 3})


def test_the_odd_chip_goes_to_the_first_seat_after_the_button():
    table = at(f"3max 1/2 chip 1: BTN c, BB x {BOARD} |")
    assert table.payouts({0: 7, 2: 7}) == (2, 0, 3)


def test_rake_is_capped_and_spares_the_uncalled_part():
    assert at("2max 1/2 rake 5% cap 3: r10, c | Kh7h2c b50, f").payouts({}) == (0, 19)
    assert at(f"2max 1/2 rake 5% cap 3: a, c {BOARD}").payouts({0: 2, 1: 1}) == (397, 0)


def test_cards_and_payouts_wait_their_turn():
    with pytest.raises(IllegalActionError, match="still to act"):
        at("2max 1/2:").deal("Kh7h2c")
    with pytest.raises(CardError, match="Kh"):
        at("2max 1/2: a, c | Kh7h2c").deal("Kh")
    with pytest.raises(IllegalActionError, match="before the hand is over"):
        at("2max 1/2: a, c").payouts({0: 1, 1: 2})


def test_a_copy_plays_on_by_itself():
    table = at("6max 1/2: CO r6")
    table.copy().act(Move.RAISE, 20)
    assert vars(table) == vars(at("6max 1/2: CO r6"))


def test_position_is_the_order_after_the_flop():
    six, two = at("6max 1/2:"), at("2max 1/2:")
    assert [six.in_position(*seats) for seats in [(0, 5), (5, 4), (2, 3)]] == [True, True, False]
    assert two.in_position(0, 1)


def test_a_setup_checks_its_seats():
    with pytest.raises(LineError, match="SB, BB"):
        Setup(("BB", "SB"), *amounts(1, 2), amounts(100, 100))
