from decimal import Decimal

import pytest

from foldline.core.errors import FoldlineError
from foldline.profile.display import display
from foldline.profile.file import MAX_ENTRIES, SHIPPED, parse_profile, read_profile
from foldline.profile.situation import Situation
from foldline.study.playing.profiles import apply_profile
from foldline.table import Line

FLOP = "2max 0.5/1 BB=55 SB=35: SB r5, BB c | Kh7h2c"  # pot 10; hero has 50, and 30 of it can be matched
SIX = "6max 0.5/1:"
THREE_WAY = f"{SIX} CO r3, BTN c, BB c | Kh7h2c"
RULE = "[[rule]]\nsize = 'x1'\n"


def applied(text, line=FLOP, **options):
    return apply_profile(parse_profile(text), line, **options)


def situation(line):
    return Situation.of(Line.parse(line).table())


@pytest.mark.parametrize(
    ("line", "facing"),
    [
        (f"{SIX} UTG", "nothing"),
        (f"{SIX} UTG f, HJ", "nothing"),
        ("6max 0.5/1 straddle 2: HJ", "nothing"),
        (f"{SIX} UTG c, HJ", "limp"),
        (f"{SIX} SB c, BB", "limp"),
        (f"{SIX} UTG c, CO r4, BTN c, SB", "raise"),
        (f"{SIX} CO r3, BTN r9, SB", "3bet"),
        (f"{SIX} CO r3, BTN r9, CO r20, BTN", "4bet+"),
        (f"{SIX} CO r3, BTN r9, CO r20, BTN r40, CO", "4bet+"),
        (FLOP, "nothing"),
        (f"{FLOP} x", "nothing"),
        (f"{FLOP} b1", "bet"),
        (f"{FLOP} b1, r3", "raise"),
        (f"{FLOP} b1, r3, r6", "3bet"),
        (f"{FLOP} b1, r3, r6, r12", "4bet+"),
        (f"{FLOP} b1, c | 3d", "nothing"),
    ],
)
def test_facing(line, facing):
    assert situation(line).facing == facing


@pytest.mark.parametrize(
    ("line", "relative"),
    [
        (f"{SIX} BTN", "ip"),
        (f"{SIX} CO", "oop"),  # nobody has raised, and the button is still in
        (f"{SIX} UTG r3, CO", "ip"),  # only the raiser counts
        (f"{SIX} SB r3, BB", "ip"),
        ("2max 0.5/1: SB r3, BB", "oop"),
        (f"{THREE_WAY} x", "oop"),  # hero was the aggressor, so everyone counts
        (f"{THREE_WAY} b3", "ip"),
        (f"{THREE_WAY} x, x, b3, c", "oop"),
        (f"{SIX} HJ r3, CO c, BTN c | Kh7h2c x", "ip"),  # the aggressor of an earlier street
        (f"{SIX} HJ r3, CO c, BTN c | Kh7h2c f", "oop"),  # who has folded
    ],
)
def test_relative(line, relative):
    assert situation(line).relative == relative


@pytest.mark.parametrize(
    ("filters", "holds", "fails"),
    [
        ("street = ['Flop', 'river']", FLOP, f"{SIX} UTG"),
        ("street = 'postflop'", FLOP, f"{SIX} UTG"),
        ("position = ['co', 'button']", f"{SIX} BTN", f"{SIX} SB"),
        ("position = 'BTN'", "2max 0.5/1: SB", FLOP),
        ("relative = 'IP'", f"{FLOP} x", FLOP),
        ("facing = 'bet, 3-bet'", f"{FLOP} b5", FLOP),
        ("when = 'mdf < 60%'", f"{FLOP} b10", f"{FLOP} b5"),
        ("street = 'flop'\nrelative = 'ip'", f"{FLOP} x", f"{SIX} BTN"),
    ],
)
def test_each_filter_works_on_every_kind_of_entry(filters, holds, fails):
    kinds = (
        RULE,
        "[[hotkey]]\nkey = 'q'\nsize = 'x1'\n",
        "[[button]]\nlabel = 'Pot'\nsize = 'x1'\n",
        "[[panel]]\ntext = 'a'\n",
        "[[highlight]]\ncolor = '#d33'\n",
    )
    for line, expected in ((holds, True), (fails, False)):
        got = applied("".join(f"{kind}{filters}\n" for kind in kinds), line)
        assert {*map(bool, (got.rule, got.hotkeys, got.buttons, got.panels, got.highlight))} == {expected}


@pytest.mark.parametrize(
    ("options", "amount"),
    [
        ("size = 7.2\nround = '0.5bb'", 7),
        ("size = 7.25\nround = 0.5", 7.5),
        ("size = 12\npush_over = '40%'", 12),  # exactly 40% of 30 is not over it
        ("size = 12.01\npush_over = 0.4", 30),
        ("size = 12.2\nround = 1\npush_over = '40%'", 12),
        ("size = 11.9\nround = 2.5\npush_over = '40%'", 30),
        ("size = 0.6\nround = 2", 1),
        ("size = 'allin'\nround = 7", 50),
        ("size = 80", 50),
    ],
)
def test_round_then_push_over(options, amount):
    assert applied(f"[[rule]]\n{options}").betbox == amount


def test_push_over_counts_what_hero_has_put_in():
    rule = "[[rule]]\npush_over = '50%'\nsize = "
    assert [applied(f"{rule}{size}", f"{FLOP} b2, r6").betbox for size in (15, 16)] == [15, 30]


def test_the_first_match_wins():
    got = applied("""
        rule = [{size = 2, street = "turn"}, {size = 3}, {size = 4}]
        button = [{label = "a", size = 5}, {label = "b", size = 6}, {label = "a", size = 7}]
        highlight = [{color = "#111", when = "call > 0"}, {color = "#222"}, {color = "#333"}]
    """)
    assert (got.betbox, got.rule, got.buttons, got.highlight) == (3, "rule 2", {"a": 5, "b": 6}, "#222")


def test_a_key_is_one_key_however_spelt_and_is_listed_as_typed():
    got = applied("""hotkey = [
        {key = "Q", size = 2}, {key = "F2", size = 3},
        {key = "Shift+Ctrl+1", size = 4}, {key = "ctrl-shift-1", size = 5},
    ]""")
    assert got.hotkeys == {"Q": 2, "F2": 3, "Shift+Ctrl+1": 4, "ctrl-shift-1": 4}
    assert list(got.display.hotkeys) == ["q", "f2", "ctrl+shift+1"]


def test_the_rest_see_the_box():
    key = "[[hotkey]]\nkey = '+'\nsize = 'betbox+1bb'\n"
    got = [applied(key), applied(RULE + key), applied(RULE + key, betbox=4)]
    assert [(g.betbox, g.script, g.hotkeys["+"]) for g in got] == [(1, None, 2), (10, 10, 11), (4, 10, 5)]


def test_a_division_by_zero_spoils_one_entry():
    got = applied("""
        rule = [{size = "pot/call"}, {size = 9}]
        button = [{label = "a", size = 3, when = "1/call"}, {label = "b", size = "pot/3"}]
        panel = [{text = "{pot/call}"}, {text = "[pot]", click = "x0.5"}]
        highlight = [{color = "#111", when = "1/call"}, {color = "#222"}]
    """)
    assert list(got.errors) == ["rule 1", "button 1", "panel 1", "highlight 1"]
    assert (got.betbox, got.buttons, got.highlight) == (1, {"a": None, "b": Decimal("3.33")}, "#222")
    assert "zero" in got.panels[0]
    assert (got.panels[1], got.display.panels[1].click.amount) == ("10", 5)


def test_facing_an_all_in_there_is_no_size_but_panels_show():
    got = applied(f"{RULE}[[panel]]\ntext = '[%] [p%]'\nclick = 'x1'", f"{FLOP} x, b30")
    assert (got.betbox, got.panels, got.errors) == (None, ("43 43",), {})


def test_out_of_turn_only_onlooking_panels_show():
    profile = parse_profile("panel = [{text = '[heroAct]a'}, {text = '[!heroAct]b'}]\n" + RULE)
    shown = display(profile, situation(FLOP), hero_acts=False)
    assert (shown.betbox, [panel.text for panel in shown.panels]) == (None, ["b"])


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("line", [f"{SIX} UTG", f"{SIX} CO r3, BTN r9, SB", FLOP, f"{FLOP} b5", THREE_WAY])
def test_the_shipped_profiles_have_a_rule_and_no_fault(name, line):
    got = apply_profile(name, line)
    assert (got.script is not None, got.warnings) == (True, ())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (RULE + "[[rule]]\nsize = 'pott'", "rule 2: size: .*pott"),
        ("[[rule]]\nstreet = 'flop'", "rule 1: size is missing"),
        ("[[rule]]\nsize = 0", "rule 1: size: .*more than zero"),
        (RULE + "pushover_ = 1", "rule 1: push_over: .*ambiguous"),
        (RULE + "round = '5%'", "rule 1: round: .*not a step"),
        (RULE + "facing = ['4bet']", "rule 1: facing: (?s:.*)4bet\\+"),
        (RULE + "position = []", "rule 1: position: .*empty"),
        (RULE + "steet = 'flop'", "rule 1: (?s:.*)Did you mean street"),
        (RULE + "when = 'betbox > 50%'", "rule 1: when: "),
        ("[rule]\nsize = 3", "rule: (?s:.*)double brackets"),
        ("[[hotkey]]\nkey = 'ctl+q'\nsize = 3", "hotkey 1: key: (?s:.*)ctrl"),
        ("[[panel]]\ntext = '{nosuch}'", "panel 1: text: .*nosuch"),
        ("[[panel]]\ntext = 'a'\nat = [2, 0]", "panel 1: at: "),
        ("[[highlight]]\ncolor = 'red;x'", "highlight 1: color: .*not a colour"),
        ("[[rule]]\nsize = 75%", "line 2"),
        ("version = 2\nnew = 1", ".*newer"),
        pytest.param(RULE * (MAX_ENTRIES + 1), "rule: .*too many", id="many"),
    ],
)
def test_a_broken_profile_is_refused_with_file_entry_and_cause(tmp_path, text, said):
    (file := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(FoldlineError, match=f"mine.toml: {said}"):
        read_profile(file)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    (file := tmp_path / "p.toml").write_bytes(
        "[[button]]\r\nlabel = '½'\r\nsize = 'x0,5'\r\n".encode(encoding)
    )
    assert apply_profile(file, FLOP).buttons == {"½": 5}
