import contextlib
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.documents import Keys, parse_document, read_document, validated
from foldline.core.errors import FileError


class Rule(Keys):
    size: str
    push_over: bool = False


class Rules(Keys):
    rule: list[Rule]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ['{"a": 0.1,\r\n"b": "5 €"}', 'a = 0.1\r\nb = "5 €"'])
def test_any_encoding_and_exact_decimals(tmp_path, encoding, text):
    (tmp_path / "spot.txt").write_bytes(text.encode(encoding))
    assert read_document(tmp_path / "spot.txt") == {"a": Decimal("0.1"), "b": "5 €"}


def test_json_may_have_comments_and_trailing_commas():
    assert parse_document('{"a": [1, "//,]",], // why\n /* x */ }') == {"a": [1, "//,]"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1,\n "a": 2}', "'a' is given twice"),
        ("a = 1\na = 2\n\nb = 1", "(?s)line 2, .* not valid TOML.*each key = value once"),
        ('{"a":\nNaN}', "line 2, column 1: NaN is not a finite"),
        ("a = -inf", "line 1, column 5: -inf is not a finite"),
        ('{"a":' + "[" * 100_000, "nesting"),
        ("a = " + "[" * 100_000, "nesting"),
        ("a." * 100_000 + "a = 1", "nesting"),
        ('{"a": 1e99999999999999999999}', "too far"),
        ("a = " + "9" * 5000, "too long"),
        ('{"a": 1\n"b": 2}', "line 2, column 1: This is not valid JSON"),
        ("a = 1\nb = 75%", "line 2, column 7: This is not valid TOML"),
        ("  ", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_point_at_the_place(text, message):
    with pytest.raises(FileError, match=message):
        parse_document(text)


@given(st.text("{}[]\"',:=.#/*\\\n ae19-_", max_size=30), st.sampled_from(["", "{", "a="]))
def test_nothing_else_escapes(text, start):
    with contextlib.suppress(FileError):
        assert isinstance(parse_document(start + text), dict)


def test_keys_in_any_spelling():
    assert validated(Rule, {"SIZE": "x1", "Push-Over": True}) == Rule(size="x1", push_over=True)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"sise": "x1"}, "rule, item 1: 'sise' is not a key here.\nDid you mean size"),
        ({}, "rule, item 1.size is missing"),
        ({"size": []}, "Expected text in quotes, not a list"),
        ({"size": "a", "Size": "b"}, "size is given twice"),
    ],
)
def test_a_fault_names_its_key(rule, message):
    with pytest.raises(FileError, match=message):
        validated(Rules, {"rule": [rule]})
