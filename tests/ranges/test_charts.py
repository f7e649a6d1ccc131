"""Push/fold charts and MonkerSolver's files."""

import pytest

from foldline import FoldlineError, Range

CHART = "22+ A2s+ AJo+ K9s+ KQo Q9s+ J9s+ T9s 98s 87s"  # 222 combos, or 16.74%


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("Ax+", 12 * 16),
        ("Kx+", (12 + 11) * 16),
        ("Tx+", (12 + 11 + 10 + 9 + 8) * 16),
        ("Qxs+", (12 + 11 + 10) * 4),
        ("Kxo+", (12 + 11) * 12),
        ("Any two", 1326),
        ("100%, Any two", 1326),
        ("33+ Ax+ K8s+ KJo+ QTs+", 72 + 192 + 20 + 24 + 8),
    ],
)
def test_a_plus_after_x_raises_the_high_card(text, combos):
    assert Range(text).combos == combos


@pytest.mark.parametrize("label", ["16.7%, ", "16,7% ", "17%: ", "16.74%\n"])
def test_a_percent_that_is_the_size_of_the_rest_is_a_label(label):
    hands = Range(label + CHART)
    assert hands.combos == 222
    assert "is read as a label" in hands.warnings[0]


def test_any_other_percent_adds_hands():
    hands = Range(f"30%, {CHART}")
    assert hands == Range(f"{CHART}, 30%")
    assert "not read as a label: the hands after it are 16.7%" in hands.warnings[0]
    assert Range("5%, 5%-10%") == Range("10%")
    assert Range("1% (AKo)").combos == pytest.approx(0.12)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_monker_weights_are_read_and_evs_are_not(end):
    hands = Range(end.join(["AA", "1.0;2400.0", "22", "0.0;-500.0", "AKo", "2.5E-1;33", "KhQh", "0.5"]))
    assert hands == Range("AA,AKo:0.25,KhQh:0.5")
    assert "this has 4" in hands.warnings[0]


def test_hands_on_lines_are_not_monker():
    assert Range("AA\n22;33").combos == 18


@pytest.mark.parametrize(
    ("rest", "cause"),
    [("KK", "no weight"), ("KK\n7.0;1", "not a weight"), ("AA\n1", "twice"), ("AAKK\n1", "hold'em")],
)
def test_a_broken_monker_file_is_refused_at_its_line(tmp_path, rest, cause):
    (path := tmp_path / "0.rng").write_text(f"AA\n1.0;5.0\n{rest}")
    with pytest.raises(FoldlineError, match=cause) as error:
        Range(f"@{path}")
    assert error.value.line == (4 if "7.0" in rest else 3)
