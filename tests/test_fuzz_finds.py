"""What the harnesses in fuzz/ found, cut down. Each let a foreign error or an unreadable line escape."""

from sample_histories import HISTORIES

from foldline import panel, read_hands


def test_a_separator_character_counts_as_a_space_before_decimals():
    assert panel("{pot/3@\x1d1}", "6max 0.5/1: UTG").text == "0.5"


def test_a_stack_too_fine_for_a_line_is_skipped():
    text = HISTORIES["pokerstars"].replace("$200.00 in chips", "$200.3222222222222 in chips", 1)
    [skipped] = read_hands(text=text).skipped
    assert "too many decimals" in skipped.reason
