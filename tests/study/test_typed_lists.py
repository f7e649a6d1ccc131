import json

import pytest
from sample_histories import HISTORIES

from foldline import raise_to
from foldline.core.errors import FormulaError
from foldline.formula import Formula
from foldline.study.game.hand import find_hand, is_history
from foldline.study.line_building import split_sizes


@pytest.mark.parametrize(
    ("typed", "sizes"),
    [
        ("33% 75% 150%", ["33%", "75%", "150%"]),
        ("2.5x  3BB x1.5 allin, geo", ["2.5x", "3BB", "x1.5", "allin", "geo"]),
        ("20 40 0,5", ["20", "40", "0,5"]),
        ("50\n100", ["50", "100"]),
        ("x(1/3) x(2/3)", ["x(1/3)", "x(2/3)"]),
        *((one, [one]) for one in ("1 500", "3 bb", "75% -1", "pot / 2", "min(50%,\n3bb)", "50% +")),
        (" ", []),
    ],
)
def test_sizes_are_split_where_no_formula_changes_its_meaning(typed, sizes):
    assert split_sizes(typed) == sizes


@pytest.mark.parametrize("typed", ["75% pot", "1 500 2 000", "33 75 150", "3 bb 4 bb", "2 1/2"])
def test_what_could_be_one_size_or_several_is_refused(typed):
    with pytest.raises(FormulaError, match="commas"):
        split_sizes(typed)


@pytest.mark.parametrize("seats", ["6max", " 6-max", "HU", "heads up"])
def test_a_line_on_many_text_lines_is_a_line(seats):
    line = f"{seats} 0.5/1: SB r3, BB c | Kh7h2c x, b2, c | 4s x"
    spread = line.replace(", ", ",\n").replace(" |", "\r\n|").replace(": ", ":\n")
    assert find_hand(spread).line == find_hand(line).line


@pytest.mark.parametrize("remark", ["", "6max 1/2, from last night:\n"])
@pytest.mark.parametrize("site", HISTORIES)
def test_every_sites_history_is_known(site, remark):
    assert is_history(remark + HISTORIES[site])


def test_the_terminal_takes_both(foldline):
    line = "6max 0.5/1:\nSB r3,\nBB c\n| Kh7h2c\nx,\nb2,\nc\n| 4s"
    run = foldline("spot", line, "--size", "50% 100%", "--json")
    assert [size["amount"] for size in json.loads(run.out)["sizes"]] == [5, 10]  # into 10
    assert "commas" in foldline("spot", line, "--size", "50% pot").err


def test_where_one_size_is_taken_a_second_is_named():
    with pytest.raises(FormulaError, match="one size"):
        Formula("33% 75%")


def test_min_is_the_least_raise():
    assert raise_to("min", facing=90, invested=30, pot=100).sizes[0].amount == 150
