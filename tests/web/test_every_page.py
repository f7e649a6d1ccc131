"""What every page has: a visible focus that dialogs give back, tables that scroll, and boxes for lines."""

from playwright.sync_api import expect
from web.browsing import visit

from foldline.web.frame import link

SAVES_NOTHING = True

CARDS = "/?tab=semi-bluff&source=cards"
UNMARKED = """() => {
  const control = document.activeElement;
  if (control === document.body || control.matches(".q-field__native, .q-field__native *")) return null;
  const style = getComputedStyle(control);
  return style.outlineStyle === "none" || parseFloat(style.outlineWidth) < 2 ? control.outerHTML : null;
}"""


def test_every_control_shows_the_keyboards_focus(page):
    for path in (CARDS, "/ranges"):
        visit(page, path)
        for _ in range(38):
            page.keyboard.press("Tab")
            assert page.evaluate(UNMARKED) is None


def test_a_dialog_gives_the_focus_back(page):
    visit(page, CARDS)
    for opener, inside, key in (
        ('[data-pick="board"]', '[data-card="Qs"]', "Escape"),
        ('[data-pick="board"]', "button:text-is('Done'), button:has(:text-is('Done'))", "Enter"),
        ('[data-edit="calls"]', '[data-cell="AKs"]', "Escape"),
        ('[data-edit="calls"]', "button:has(:text-is('Cancel'))", "Enter"),
    ):
        page.locator(opener).press("Enter")
        page.locator(inside).press(key)
        expect(page.locator(".q-dialog")).to_have_count(0)
        expect(page.locator(opener)).to_be_focused()


def test_arrow_keys_pass_over_dealt_cards(page):
    visit(page, CARDS)
    page.locator('[data-pick="hand"]').click()
    page.locator('[data-card="Ks"]').press("ArrowDown")
    expect(page.locator('[data-card="Kd"]')).to_be_focused()  # Kh is on the board


def test_a_table_fits_or_says_that_it_scrolls(page):
    box, sign = page.locator(".fl-scroll").last, "box => getComputedStyle(box, '::before').content"
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, "/?tab=chart")
    expect(box).to_have_attribute("data-fit", "tight")
    assert box.evaluate("box => box.scrollWidth - box.clientWidth") <= 1
    visit(page, link("/", tab="icm", stacks="/".join(map(str, range(100, 1000, 100))), prizes="50/30/20"))
    page.set_viewport_size({"width": 320, "height": 800})
    expect(box).to_have_attribute("data-fit", "scrolls")
    assert "more columns" in box.evaluate(sign)
    box.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 0", arg=box.element_handle())
    page.set_viewport_size({"width": 1400, "height": 800})
    expect(box).not_to_have_attribute("data-fit", "scrolls")
    assert box.evaluate(sign) == "none"


def test_a_line_may_have_a_text_line_for_each_action(page):
    line = "3max 0.5/1 5bb:\nBTN f,\nSB\nallin,\n\nBB"
    visit(page, link("/preflop", line=line, push_fold="yes"))
    expect(page.locator("[data-title]")).to_have_text("BB to act")
