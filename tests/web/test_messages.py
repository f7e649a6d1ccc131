"""What the library says, on the pages: in their words, and beside the field that it is about."""

import ast
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.browsing import visit

import foldline
from foldline.core.messages import Key, Message, advice, worded
from foldline.web.frame import link
from foldline.web.messages import PageWords

SAVES_NOTHING = True

# A flag, a shell command, a Python argument or call, a dotted key, or any name with an underscore.
FOREIGN = re.compile(r"--[a-z]|\bfoldline [a-z]|\b[a-z]+=|[a-z]\(\)|\b(oop|ip|bets|leads)\.[a-z]|[a-z]_[a-z]")
COMPARE = PageWords("compare", {"from": "Start from", "sizes": "Sizes", "oop_bets_turn": "Turn: OOP bets"})
RIVER = "2max 0.5/1 20bb: SB r3, BB c | Kd7h2c x, b2, c | 9s x, x | 3d"


@pytest.mark.parametrize(
    ("said", "on_the_page"),
    [
        (advice("Use {from_street:flop} to solve them too."), "Use “Start from: Flop” to solve them too."),
        (advice("Leave out {sizes}."), "Leave out “Sizes”."),
        (advice("Leave out {hero_range}."), "Leave out “Your range” on the command line."),
        (advice("{tree} picks another."), "“Other sizes” on the command line picks another."),
        (advice("Add some with {@import_hands}."), "Add some with the Hands page."),
        (advice("Try {@report.by:street}."), "Try “Group by: street” on the Hands page."),
        (advice("Make one with {@solve.out}."), "Make one with “Save” on the command line."),
        (advice("Use {@batch}."), "Use Study's Flops tab."),
        (advice("Use {@equity}."), "Use the command line."),
        (Message(Key(("oop", "bets", "turn")), ": too many."), "Turn: OOP bets: too many."),
        (Message(Key(("rake", "cap")), " is missing."), "rake, cap is missing."),
        ("No player is called '--from' or {sizes}.", "No player is called '--from' or {sizes}."),
    ],
)
def test_advice_is_worded_and_none_is_dropped(said, on_the_page):
    assert worded(said, COMPARE) == on_the_page


def test_all_the_advice_in_the_library_can_be_worded_for_a_page():
    trees = (ast.parse(path.read_text("utf-8")) for path in Path(foldline.__file__).parent.rglob("*.py"))
    templates = [
        call.args[0].value
        for tree in trees
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "advice"
        if isinstance(call.args[0], ast.Constant)
    ]
    assert len(templates) > 20
    assert [text for text in templates if FOREIGN.search(worded(advice(text), PageWords()))] == []


def assert_plain(page):
    page.add_style_tag(content=".q-icon { display: none }")  # an icon's text is its name
    text = page.locator(".workbench").inner_text()
    assert [line for line in text.splitlines() if FOREIGN.search(line)] == []


# Each mistake is in the address, so that no field has been typed in last.
@pytest.mark.parametrize(
    ("path", "query", "at_fault", "said"),
    [
        ("/", {"rake": "5%", "rake_cap": "lots"}, "rake_cap", "lots"),
        ("/", {"size": "allin"}, "size", "“More options: Stack behind”"),
        ("/", {"tab": "chart", "size": "pto"}, "size", "pto"),
        ("/", {"tab": "plan", "sizes": "pto"}, "sizes", "pto"),
        ("/", {"tab": "plan", "size": "pto", "sizes": "50%"}, "size", "pto"),
        ("/spot", {"line": RIVER, "villain_range": "KdKh"}, "range_SB", "no hand"),
        ("/solver", {"line": RIVER, "ip_range": "Kx9"}, "range_SB", "Kx9"),
        (
            "/solver",
            {"setup": "custom", "oop_range": "AA", "ip_range": "QQ", "oop_bets_turn": "pto"},
            "oop_bets_turn",
            "Turn: OOP bets",
        ),
        ("/solver", {"setup": "custom", "oop_range": "AA", "ip_range": "Kx9"}, "ip_range", "IP range"),
        (
            "/solver",
            {"setup": "custom", "oop_range": "AA", "ip_range": "QQ", "more": '{"chip": 0}'},
            "more",
            "chip",
        ),
        ("/review", {"line": f"{RIVER} x"}, "cards_SB", "“SB's cards"),
        ("/exploit", {"line": RIVER, "sample": "few"}, "sample", "whole number"),
        ("/drill", {"line": "6max"}, "line", "6max"),
    ],
)
def test_a_mistake_is_beside_its_field_in_the_pages_words(page, path, query, at_fault, said):
    visit(page, link(path, **query))
    if path == "/exploit":
        expect(page.locator("[data-whom]")).to_contain_text("bets")
        page.locator("[data-go]").click()
    shown = page.locator(".mistake:visible")
    expect(shown).to_contain_text(said)
    expect(shown).to_have_attribute("data-mistake", at_fault)
    assert_plain(page)


def test_a_mistake_in_a_lock_is_shown_though_it_has_no_box(page):
    visit(page, link("/solver", line=RIVER, locks='{"locks": [{"node": "", "total": {"x": "lots"}}]}'))
    expect(page.locator(".mistake:visible").first).to_contain_text("lots")
    assert_plain(page)


def test_notes_and_empty_pages_are_in_the_pages_words(page):
    visit(page, link("/solver", line=RIVER, oop_range="AA,QQ", ip_range="btn-open"))
    expect(page.get_by_text("“Start from: Flop”")).to_be_visible()
    assert_plain(page)
    visit(page, link("/spot", line=RIVER, hand="AsAh", sizes="50%", villain_range="QQ", hero_range="AA"))
    expect(page.get_by_text("“They call with”")).to_be_visible()
    assert_plain(page)
    for path, words in (("/flops", "No flop reports yet"), ("/hands", "There are no hands here yet.")):
        expect(visit(page, path).get_by_text(words)).to_be_visible()
        assert_plain(page)
