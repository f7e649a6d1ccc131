import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from foldline import Range
from foldline.render import views
from foldline.render.blocks import GREY, Facts, Key, Table, Text
from foldline.render.grids import action_words, defence_grid
from foldline.render.terminal import show


def lines_of(*blocks, width=80, encoding="utf-8"):
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    show(blocks, Console(file=out, width=width))
    out.seek(0)
    return out.read().splitlines()


def test_a_table_lines_up_whatever_its_text_is():
    table = Table(["Name", "N"], [["[red]{0}\x1b", "5"], ["王小明", "120"]])
    assert lines_of(table) == ["Name         N", "─" * 14, "[red]{0}     5", "王小明     120"]


def test_a_heading_wraps_only_when_it_must():
    table = Table(["Size", "Pot odds"], [["50%", "3:1"]])
    assert lines_of(table)[0] == "Size  Pot odds"
    assert lines_of(table, width=12)[:2] == ["       Pot", "Size  odds"]


def test_figures_that_do_not_fit_go_to_another_table():
    table = Table(["Size", "a", "b"], [["Bet", "1000", "2000"]])
    assert [line for line in lines_of(table, width=12) if "Bet" in line] == ["Bet   1000", "Bet   2000"]


def test_a_grid_says_in_words_what_each_hand_does():
    lines = lines_of(defence_grid(Range("AA,AKs,AQs"), Range("AA,AKs:0.25"), ()))
    assert [line[:17].rstrip() for line in lines[:3]] == ["AA    AKs   AQs", "play  play  fold", "      25%"]
    assert len(lines) == 13 + 2
    keys = [Key(label, GREY) for label in ("check", "bet 3", "bet 7.5", "all-in 40")]
    assert action_words(keys) == ["check", "small", "big", "allin"]


def test_a_meaning_wraps_beside_its_figure():
    facts = Facts([("MDF", "60%", "of your range continues")])
    assert lines_of(facts, width=25) == ["MDF  60%  of your range", "          continues"]


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "é ±5€ → 王"), ("cp1252", "é ±5€ -> ?"), ("ascii", "? +/-5EUR -> ?")],
)
def test_a_sign_that_the_console_lacks_is_spelled_out(encoding, shown):
    assert lines_of(Text("é ±5€ → 王"), encoding=encoding) == [shown]


def test_every_sign_that_a_view_uses_can_be_spelled_out():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(views.__file__).parent.glob("*.py"))
    signs = "".join({sign for sign in sources if not sign.isascii()})
    assert "?" not in lines_of(Text(signs), encoding="ascii")[0]


@given(st.text("ab 王", max_size=120), st.lists(st.integers(0, 10**12), min_size=1, max_size=20))
def test_any_table_fits_and_keeps_every_letter_and_figure(name, figures):
    lines = lines_of(Table(["", *["Some heading"] * len(figures)], [[name, *map(str, figures)]]))
    words = " ".join(lines).split()
    assert max(map(cell_len, lines)) <= 80
    assert [int(word) for word in words if word.isdigit()] == figures
    assert "".join(lines).count("王") >= name.count("王")
