import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from web.browsing import figure, mistake, visit
from web.clicking import double_click

from foldline.study.leaks.importing import import_hands
from foldline.study.playing.saved_profiles import save_profile

PROFILE = """
[[rule]]
street = ["preflop"]
size = "3bb"

[[rule]]
size = "50%"

[[hotkey]]
key = "q"
size = "x1"

[[hotkey]]
key = "shift+1"
size = "allin"
bet = true

[[button]]
label = "<b>Min</b>"
size = "raise*2"

[[button]]
label = "Broken"
size = "pot/(raise-2)"

[[panel]]  # keep me
text = "Box [c=ff0000]{betbox}"
at = [0.5, 0.25]

[[panel]]
text = "Ratio {pot/(raise-2)}"

[[panel]]
text = "[postflop]Quarter"
click = "25%"
at = [0.25, 0.65]

[[highlight]]
when = "call > 2"
color = "#d33"
"""

HISTORY = """PokerStars Hand #1: Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 12:00:00 ET
Table 'T' 2-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Ann: posts small blind $0.50
Bob: posts big blind $1
*** HOLE CARDS ***
Dealt to Ann [Qs Js]
Ann: raises $1 to $2
Bob: calls $1
*** FLOP *** [Kh 7h 2c]
Bob: checks
Ann: bets $3
Bob: folds
Uncalled bet ($3) returned to Ann
Ann collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
Board [Kh 7h 2c]
"""

HEADS_UP = "/table?profile=trial&mode=all&seats=2&stakes=1/2 100bb&seed=1"


@pytest.fixture(scope="module", autouse=True)
def _trial_profile(server_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOLDLINE_HOME", str(server_home))
        save_profile(PROFILE, "trial")


def box(page):
    return page.get_by_label("Bet box")


def panel(page, number):
    return page.locator(f'[data-panel="panel {number}"]')


def play(page, move, *, then):
    page.get_by_role("button", name=move, exact=True).click()
    expect(page.locator(".table-turn")).to_have_text(then)


def log(page):
    return page.locator(".table-street span")


def pick(page, menu, option):
    page.locator(".q-select", has_text=menu).click()
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_be_hidden()


def test_a_hand_is_played_with_script_hotkey_button_panel_and_highlight(page):
    visit(page, HEADS_UP)
    expect(box(page)).to_have_value("6")
    expect(page.locator(".table-source")).to_have_text("Rule 1 fired: 3bb.")
    expect(figure(page, "Folds needed")).to_have_text("62.5%")  # risks 5 to win 3
    expect(figure(page, "MDF")).to_have_text("37.5%")
    expect(figure(page, "Lays")).to_have_text("2:1")  # 4 to call into 8
    expect(panel(page, 2)).to_contain_text("zero")
    expect(page.locator("[data-button=Broken]")).to_contain_text("zero")
    expect(page.locator(".table-highlight")).to_be_empty()
    play(page, "Raise to 6", then="BB to act")

    expect(panel(page, 2)).to_have_text("Ratio 2")  # 8 / (6 - 2)
    expect(page.locator(".table-highlight")).to_have_text("Highlight 1: call > 2")
    expect(page.locator(".table-frame")).to_have_css("border-top-color", "rgb(221, 51, 51)")
    page.keyboard.press("q")
    expect(box(page)).to_have_value("18")  # 6, and the 12 in the pot after a call
    expect(panel(page, 1)).to_have_text("Box 18")
    expect(panel(page, 1).locator("span").last).to_have_css("color", "rgb(255, 0, 0)")
    page.get_by_role("button", name="<b>Min</b>").click()
    play(page, "Raise to 12", then="SB to act")
    play(page, "Call 6", then="BB to act")

    expect(box(page)).to_have_value("12")
    expect(page.locator(".table-source")).to_have_text("Rule 2 fired: 50%.")
    panel(page, 3).click()
    play(page, "Bet 6", then="SB to act")
    page.keyboard.press("Shift+Digit1")
    play(page, "Call 182", then="The hand is over")
    expect(figure(page, "Pot")).to_have_text("400")
    expect(page.locator(".felt-board [role=img]")).to_have_count(5)
    play(page, "Undo", then="BB to act")


def test_a_double_click_acts_once(page):
    visit(page, HEADS_UP)
    double_click(page.get_by_role("button", name="Raise to 6"), between=page.get_by_text("BB to act"))
    play(page, "Call 4", then="BB to act")
    expect(log(page)).to_have_text(["SB raise to 6", "BB call 4"])
    address = urlsplit(page.get_by_role("link", name="Study this").get_attribute("href"))
    query = parse_qs(address.query)
    assert (address.path, set(query)) == ("/study", {"line", "cards_SB", "cards_BB"})
    assert "SB r6, BB c | " in query["line"][0]
    held = page.locator("[data-seat=BB] [role=img]").all()
    assert query["cards_BB"] == ["".join(card.get_attribute("aria-label") for card in held)]


def test_enter_bets_the_box_whatever_was_clicked_last(page):
    visit(page, HEADS_UP)
    page.get_by_role("button", name="New hand").click()
    expect(page).to_have_url(re.compile("seed=2"))
    page.get_by_role("button", name="Big blinds").click()
    expect(box(page)).to_have_value("3bb")
    play(page, "Raise to 3bb", then="BB to act")
    play(page, "Undo", then="SB to act")
    page.keyboard.press("Tab")
    page.get_by_role("button", name="New hand").focus()
    page.keyboard.press("q")
    expect(page.locator(".table-source")).to_contain_text("x1")
    page.keyboard.press("Enter")
    expect(log(page)).to_have_text(["SB raise to 3bb"])
    page.get_by_role("button", name="<b>Min</b>").click()
    page.keyboard.press("Enter")
    expect(log(page)).to_have_text(["SB raise to 3bb", "BB raise to 6bb"])
    page.locator("[data-button=Broken]").focus()
    page.keyboard.press("Tab")  # on to Fold, which then keeps its Enter
    page.keyboard.press("Enter")
    expect(log(page).last).to_have_text("SB fold")


def test_a_size_typed_after_enter_replaces_the_last(page):
    visit(page, HEADS_UP)
    box(page).click()
    page.keyboard.type("9\n")
    expect(box(page)).to_have_value("16")  # the least raise: 9, and 7 more
    page.wait_for_function("getSelection().toString() === '16'")
    page.keyboard.type("20\n")
    expect(log(page)).to_have_text(["SB raise to 9", "BB raise to 20"])


def test_hotkeys_work_after_a_menu(page):
    visit(page, "/table?profile=trial&mode=all&stakes=1/2 100bb")
    pick(page, "Seats", "3")
    expect(page.locator(".felt-seat")).to_have_count(3)
    page.keyboard.press("q")
    expect(box(page)).to_have_value("7")  # 2, and the 5 in the pot after a call
    pick(page, "Profile", "cash")
    expect(box(page)).to_have_value("5")
    page.keyboard.press("3")
    expect(box(page)).to_have_value("7")
    page.locator(".cm-content").press("2")
    expect(page.locator(".pe-unsaved")).to_be_visible()
    expect(box(page)).to_have_value("7")


def test_your_seat_is_one_that_the_table_has(page):
    visit(page, "/table?seats=4&hero=CO")
    pick(page, "Seats", "3")
    expect(page.locator(".table-turn")).to_have_text("Your turn in the BTN")
    pick(page, "Seats", "2")
    expect(page.locator(".table-turn")).to_have_text("Your turn in the SB")
    page.locator(".q-select", has_text="Your seat").click()
    expect(page.get_by_role("option")).to_have_text(["SB", "BB"])


def test_no_panel_covers_the_highlights_label(page):
    visit(page, HEADS_UP)
    play(page, "Raise to 6", then="BB to act")
    for width in (1280, 1000, 390):
        page.set_viewport_size({"width": width, "height": 900})
        label, room = (page.locator(part).bounding_box() for part in (".table-highlight", ".table-panels"))
        assert label["y"] + label["height"] <= room["y"]


def test_the_box_takes_formulas_the_slider_and_big_blinds(page):
    visit(page, HEADS_UP)
    for typed, fix in (("pot*2", "type 200%"), ("3/2", "type 150%")):  # read otherwise than they look
        box(page).fill(typed)
        expect(page.locator(".table-source")).to_contain_text(fix)
    box(page).blur()
    expect(page.locator('[data-hotkey="shift+1"]')).to_have_text("shift+1 200, at once")
    box(page).click()
    page.keyboard.press("q")  # a hotkey, anywhere else
    expect(mistake(page, "size")).to_contain_text("q")
    expect(box(page)).to_have_value("q")
    expect(page.get_by_role("button", name="Raise", exact=True)).to_be_disabled()
    box(page).fill("pot*3")
    expect(panel(page, 1)).to_have_text("Box 9")
    page.get_by_role("button", name="Big blinds").click()
    expect(box(page)).to_have_value("4.5bb")
    expect(page.locator(".felt-pot")).to_have_text("Pot 1.5bb")
    page.locator(".table-size [tabindex='0']").last.press("ArrowRight")
    expect(box(page)).to_have_value("5bb")
    box(page).fill("7")
    box(page).press("Enter")
    expect(page.locator(".felt-pot")).to_have_text("Pot 8bb")


def test_moving_a_panel_writes_its_place_and_an_edit_shows_at_once(page):
    visit(page, HEADS_UP)
    editor = page.locator(".cm-content")
    panel(page, 1).press("ArrowRight")
    expect(editor).to_contain_text(re.compile(r"# keep me.*at = \[0.51, 0.25\]"))
    room, start = page.locator(".felt-room").bounding_box(), panel(page, 1).bounding_box()
    x, y = start["x"] + 5, start["y"] + 5
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + room["width"] / 5, y + room["height"] / 10, steps=3)
    page.mouse.up()
    expect(editor).to_contain_text("at = [0.71, 0.35]")
    editor.fill(PROFILE.replace("3bb", "4bb"))
    expect(box(page)).to_have_value("8")


def test_all_ins_of_three_sizes_make_a_side_pot(page):
    visit(page, "/table?profile=trial&mode=all&seats=3&stakes=1/2 BTN=20 SB=50 BB=80")
    expect(box(page)).to_have_value("6")
    page.keyboard.press("Shift+Digit1")
    expect(page.locator('[data-hotkey="shift+1"]')).to_contain_text("50")
    page.keyboard.press("Shift+Digit1")
    play(page, "Call 48", then="The hand is over")
    expect(figure(page, "Main pot")).to_have_text("60")
    expect(figure(page, "Side pot 1")).to_have_text("60")
    expect(page.locator('[data-figure="Side pot 1"]')).to_contain_text("Open to SB, BB")
    page.get_by_label("Blinds and stacks").fill("2/1")
    expect(mistake(page, "stakes")).to_contain_text("small blind")


def test_opponents_play_up_to_hero_and_a_seed_repeats_the_deal(page):
    deals = []
    for _ in range(2):
        visit(page, "/table?seats=3&hero=SB&seed=7")
        expect(page.locator(".table-turn")).to_have_text("Your turn in the SB")
        expect(page.locator(".felt-hole [role=img]")).to_have_count(2)
        deals.append(page.locator(".felt").inner_text())
    assert deals[0] == deals[1]
    page.get_by_role("button", name="New hand").dblclick()
    expect(page).to_have_url(re.compile("seed=8"))


def test_a_replay_sets_the_profiles_size_beside_each_real_one(page, server_home):
    visit(page, "/table?profile=trial&stored=abcdef")
    expect(mistake(page, "stored")).not_to_be_empty()
    import_hands(text=HISTORY, db=server_home / "hands.db")
    visit(page, "/table?profile=trial&mode=replay")
    play(page, "Play on", then="Hero's turn in the SB. Played: Bet 3")
    play(page, "Undo", then="Hero's turn in the SB. Played: Raise to 2")
    box(page).press("Enter")
    page.wait_for_function("getSelection().toString() === '2'")  # the cursor outlasts the others' turns
    expect(page.locator(".table-compare td")).to_have_text(
        ["Preflop", "Raise to 2", "Raise to 3 (rule 1)", "Flop", "Bet 3", "Bet 2 (rule 2)"]
    )
    page.keyboard.press("Enter")
    expect(page.locator(".table-net")).to_have_text("SB +2 · BB −2")
    query = parse_qs(urlsplit(page.get_by_role("link", name="Review this hand").get_attribute("href")).query)
    assert query.pop("line")[0].count("Kh7h2c") == 1
    assert query == {"cards_SB": ["QsJs"], "tab": ["review"], "seat": ["SB"]}
    visit(page, "/hands?stored=" + re.search("stored=(\\w+)", page.url)[1])
    page.get_by_role("link", name="Replay on the table").click()
    expect(page.locator(".table-turn")).to_have_text("Hero's turn in the SB. Played: Raise to 2")
