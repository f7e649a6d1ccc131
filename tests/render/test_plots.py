from xml.etree import ElementTree

import pytest

from foldline.render.plots.canvas import Panel, draw


def words(path):
    return " ".join(ElementTree.parse(path).getroot().itertext())


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("chart --size 50%", "33.3%"),
        ("plan --pot 100 --stack 1300", "70.4%"),
        ("bet --pot 100 --size 100% --equity 20%", "breaks even at 28.6%"),
        ("raise --pot 100 --facing 50 --size 150", "breaks even at 50%"),
        ("call --pot 100 --facing 50 --equity 30%", "EV +10"),
        ("range AA,KQs:0.5", "KQs"),
        ("defend --board Kh7h2c --range 22+ --facing 50%", "plays on"),
        ("outs 7h6h --board Kh9h2c3s --vs KsKd", "clean"),
    ],
)
def test_a_picture_holds_its_figures(foldline, tmp_path, command, shown):
    assert foldline(*command.split(), "--plot", tmp_path / "a.svg").code == 0
    assert shown in words(tmp_path / "a.svg")


def test_the_extension_chooses_the_format(foldline, tmp_path):
    assert foldline("chart", "--csv", "--plot", tmp_path / "a.PNG").code == 0
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert foldline("chart", "--plot", tmp_path / "a.pdf").code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["a.PNG"]


def test_nothing_to_draw_is_refused(foldline, tmp_path):
    run = foldline("spot", "6max 0.5/1: BTN r2.5, BB c | Kh7h2c", "--plot", tmp_path / "a.png")
    assert (run.code, list(tmp_path.iterdir())) == (2, [])
    assert "nothing to draw" in run.err


def test_dollar_signs_are_not_mathematics(tmp_path):
    with (tmp_path / "a.svg").open("wb") as file:
        draw([Panel("$5 < $10", lambda axes: None)], file, "svg")
    assert "$5 < $10" in words(tmp_path / "a.svg")
