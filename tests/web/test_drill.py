from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect
from web.browsing import figure, mistake, visit
from web.clicking import double_click

from foldline.study.solving.saved_solutions import save_solution
from foldline.study.solving.solve import solve

LINE = "2max 0.5/1: SB r3, BB c | Kd7h2c x, b2"


def test_questions_are_answered_by_keyboard(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'mdf-bet'})}")
    expect(page.locator(".drill-prompt")).to_contain_text("SB bets 2 into 6.")
    expect(page.get_by_role("timer")).to_contain_text(" s")
    expect(page.locator(".felt-board [role=img]")).to_have_text(["K♦", "7♥", "2♣"])
    box = page.get_by_label("Your answer")
    box.fill("lots")
    box.press("Enter")
    expect(mistake(page, "answer")).to_contain_text("lots")
    box.fill("75")
    box.press("Enter")
    expect(page.locator(".drill-working")).to_contain_text("6 / (6 + 2) = 75%")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator('[data-question="2"] input')).to_be_focused()
    page.keyboard.type("25\n")
    expect(page.locator(".drill-verdict")).to_contain_text("Wrong. The answer is 75%")
    expect(figure(page, "Score")).to_have_text("1 of 2")
    page.reload()
    expect(page.locator('[data-kind="mdf-bet"]')).to_contain_text("1/2")
    expect(page.get_by_role("link", name="Solve a spot")).to_have_attribute("href", "/study?tab=solver")


def test_a_double_click_keeps_the_score_in_sight_and_the_keypad_takes_both_clicks(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'mdf-bet'})}")
    box, verdict = page.get_by_label("Your answer"), page.locator(".drill-verdict")
    page.get_by_role("button", name="7", exact=True).dblclick()
    expect(box).to_have_value("77")
    expect(box).to_be_focused()
    # Which control comes under the pointer depends on the working, so here Next question always does.
    page.add_style_tag(content="[role=status] .q-btn { position: fixed; inset: 0; z-index: 9; }")
    next_question = page.get_by_role("button", name="Next question")
    double_click(page.get_by_role("button", name="Answer"), between=next_question)
    expect(figure(page, "Score")).to_have_text("1 of 1")
    page.wait_for_timeout(300)  # for a next question that must not come
    expect(verdict).to_be_visible()
    address = urlsplit(page.get_by_role("link", name="Study this spot").get_attribute("href"))
    assert address.path == "/study"
    assert parse_qs(address.query)["line"][0].endswith("b2")


def test_a_held_enter_does_not_skip_the_working(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'mdf-bet'})}")
    page.get_by_label("Your answer").fill("75")
    page.keyboard.down("Enter")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.wait_for_timeout(300)  # for a next question that must not come
    expect(page.locator(".drill-working")).to_be_visible()


def test_the_line_box_keeps_the_cursor_as_questions_come(page):
    visit(page, "/drill?kinds=mdf-bet")
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.get_by_label("Line or history").fill(LINE)
    expect(page.locator(".drill-prompt")).to_contain_text("SB bets 2 into 6.")
    page.wait_for_timeout(200)  # for the question to ask for the focus
    page.keyboard.type("0")
    expect(page.get_by_label("Line or history")).to_have_value(LINE + "0")
    expect(page.locator(".drill-prompt")).to_contain_text("SB bets 20 into 6.")


def test_a_choice_is_made_by_its_number_even_after_a_menu(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'which'})}")
    page.locator(".q-select", has_text="Ranges by").click()
    first = page.locator(".drill-choices").get_attribute("id")
    page.get_by_role("option", name="Named ranges").click()
    expect(page.locator(f".drill-choices:not(#{first})")).to_be_focused()
    prompt = page.locator(".drill-prompt").inner_text()
    keys = {"25%?": "1", "75%?": "2", "20%?": "3"}  # 2 / 8, 6 / 8 and 2 / 10
    page.keyboard.press(keys[prompt.split()[-1]])
    expect(figure(page, "Score")).to_have_text("1 of 1")


def test_a_question_with_cards_says_what_the_ranges_are(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'defence', 'narrow': 'mdf'})}")
    expect(page.locator(".drill-prompt")).to_contain_text("hu-bb-call against hu-sb-open")


def test_a_preflop_action_is_scored_in_big_blinds(page):
    visit(page, f"/drill?{urlencode({'line': '2max 0.5/1 4bb:', 'kinds': 'preflop'})}")
    page.locator(".drill-choices button").first.click()
    expect(page.locator(".drill-working")).to_contain_text(": played")
    expect(figure(page, "Lost in questions")).to_contain_text("bb")


def test_a_hand_against_a_solution_is_scored(page, server_home, monkeypatch):
    # Both play the royal flush on the board, so a call is worth half the pot of 20, and a fold loses that.
    line = "2max 0.5/1 20bb: SB r10, BB c | AhKhQh x, x | Jh x, x | Th"
    monkeypatch.setenv("FOLDLINE_HOME", str(server_home))
    save_solution(solve(line=line, oop_range="22", ip_range="33").solution, "royal")
    visit(page, "/drill?saved=royal")
    expect(page.locator(".felt-pot")).to_be_visible()
    choices, next_hand = page.locator(".drill-choices button"), page.get_by_role("button", name="Next hand")
    for made in (1, 2):
        page.locator(".drill-choices button", has_not_text="Fold").first.click()
        expect(page.locator(".drill-score")).to_have_count(made)
        expect(choices.first.or_(next_hand)).to_be_visible()
        if next_hand.is_visible():
            break
    expect(page.locator(".mix [aria-current] td").last).to_have_text("10")
    expect(figure(page, "Hands")).to_have_text("1")
    expect(figure(page, "EV lost")).to_have_text("0")


def test_a_kind_that_cannot_be_asked_is_ticked_and_can_be_changed(page):
    visit(page, "/drill?kinds=hand")
    expect(page.locator(".mistake:visible")).to_contain_text("solution")
    page.get_by_role("checkbox", name="Play against a solution", checked=True).click()
    page.get_by_role("checkbox", name="MDF against a raise").click()
    expect(page.get_by_text("1. MDF against a raise")).to_be_visible()
    assert page.url.endswith("?kinds=mdf-raise")


def test_a_saved_name_is_never_a_path(page, server_home):
    visit(page, f"/drill?{urlencode({'saved': server_home / 'server.log'})}")
    expect(page.locator(".mistake:visible")).to_contain_text("name")
