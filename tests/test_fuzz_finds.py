"""What the harnesses in fuzz/ found, cut down. Each once let an error other than our own escape."""

from foldline import panel


def test_a_separator_character_counts_as_a_space_before_decimals():
    assert panel("{pot/3@\x1d1}", "6max 0.5/1: UTG").text == "0.5"
