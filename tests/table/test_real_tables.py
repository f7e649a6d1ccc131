"""What real hands need beyond blinds and antes."""

from decimal import Decimal

import pytest

from foldline.core.errors import LineError
from foldline.table import Line


@pytest.mark.parametrize(
    ("line", "to_act", "pot", "call"),
    [
        ("6max 0.5/1 post CO 1 dead CO 0.5: CO", "CO", "3", "0"),
        ("4max 0.5/1 SB=empty: CO r3, BTN c, BB c | Kh7h2c", "BB", "9", "0"),
        ("3max 0.5/1 BTN=empty: SB c, BB x | Kh7h2c", "SB", "2", "0"),
        ("3max 0.5/1 house 10: BTN", "BTN", "11.5", "1"),
        ("4max 0.5/1 straddle BTN 2:", "SB", "3.5", "1.5"),
        ("6max 0.5/1 straddle 2 straddle HJ 4:", "CO", "7.5", "4"),
        ("3max 10/20 ante 5 ante BTN 0:", "BTN", "40", "20"),
        ("3max 0.5/1 loose: BTN r5, SB r6", "BB", "12", "5"),
    ],
)
def test_the_table_and_its_text(line, to_act, pot, call):
    parsed = Line.parse(line)
    table = parsed.table()
    assert (table.setup.seats[table.to_act], table.pot, table.to_call) == (
        to_act,
        Decimal(pot),
        Decimal(call),
    )
    assert Line.parse(str(parsed)) == parsed


def test_dead_money_goes_to_the_main_pot():
    table = Line.parse("3max 1/2 BTN=5 dead SB 1 house 4: BTN a, SB r20, BB c").table()
    assert [pot.amount for pot in table.pots()] == [3 * 5 + 1 + 4, 2 * 15]


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ("BB=empty", "big blind"),
        ("post 1", "needs a seat"),
        ("post CO 2", "at most"),
        ("CO=empty dead CO 1", "empty"),
    ],
)
def test_refusals(setup, cause):
    with pytest.raises(LineError, match=cause):
        Line.parse(f"6max 0.5/1 {setup}: BTN")
