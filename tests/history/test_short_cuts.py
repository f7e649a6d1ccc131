"""Each short cut on the way into the store gives what the long way gives."""

import gc
import zlib
from contextlib import nullcontext
from decimal import Decimal
from hashlib import blake2b

import pytest
from generated_hands import history
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.amounts import format_exact, parse_amount
from foldline.core.errors import CardError, FileError
from foldline.history.pipeline import hand_from_text, process
from foldline.history.reading import cards
from foldline.history.records import original_text, record_of
from foldline.history.sites._stars_words import amount
from foldline.history.sources import find_hands


@given(st.integers(0, 10**12), st.integers(-9, 3))
def test_an_amount_prints_as_it_does_elsewhere(digits, exponent):
    number = Decimal(digits).scaleb(exponent)
    assert format_exact(number) == f"{number.normalize():f}"


@given(st.from_regex(r"\$?[0-9]{1,6}(\.[015]{1,3})?", fullmatch=True))
def test_an_amount_reads_as_it_does_elsewhere(text):
    assert amount(text).as_tuple() == parse_amount(text).as_tuple()


def test_a_card_twice_is_refused():
    with pytest.raises(CardError, match="twice"):
        cards("Kh 4d Kh")


def test_the_digest_is_of_the_site_and_the_words():
    text = history(1).replace("\n", " \t  \r\n")
    words = " ".join(["pokerstars", *text.split()])
    assert record_of(hand_from_text(text)).digest == blake2b(words.encode(), digest_size=16).digest()


def test_a_text_packed_without_the_phrases_still_reads():
    assert original_text(zlib.compress(b"Seat 1: Hero")) == "Seat 1: Hero"


def test_a_packed_text_that_is_cut_short_is_damaged():
    record = record_of(hand_from_text(history(1)))
    assert original_text(record.text) == history(1).strip()
    with pytest.raises(FileError, match="damaged"):
        original_text(record.text[:-10])


@pytest.mark.parametrize("interrupted", [False, True])
def test_the_collector_runs_again_afterwards(interrupted):
    def work(_):
        if interrupted:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) if interrupted else nullcontext():
        list(process(find_hands((), history(1)), work, threads=1))
    assert gc.isenabled()
