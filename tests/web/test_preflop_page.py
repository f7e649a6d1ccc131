import re

from playwright.sync_api import expect
from web.browsing import figure, mistake, visit

from foldline.web.frame import link

SOLVING = 90_000  # the first solve compiles


def test_a_push_fold_table_is_set_walked_and_charted(page):
    visit(page, link("/preflop", line="2max 0.5/1 5bb", push_fold="yes"))
    title, line = page.locator("[data-title]"), page.locator('[data-field="line"]')
    expect(title).to_have_text("SB to act", timeout=SOLVING)
    stack = page.get_by_label("Stack", exact=True)
    stack.fill("deep")
    expect(mistake(page, "stack")).to_contain_text("deep")
    stack.fill("10bb")
    expect(line).to_have_value("2max 0.5/1 10bb")
    stack.press("Enter")
    shove = page.locator('[data-action="r10"].sv-action')
    expect(shove).to_contain_text(re.compile(r"5[78]\.?\d?%"), timeout=SOLVING)  # the known 58%
    shove.dblclick()
    expect(title).to_have_text("BB to act")
    expect(figure(page, "MDF")).to_have_text("13.6%")  # 9.5 is risked for 1.5
    expect(page.locator('[data-cell="AA"] small')).to_have_text("call")
    expect(page.locator('[data-cell="72o"] small')).to_have_text("fold")
    page.locator('[data-cell="72o"]').hover()
    expect(page.locator('[data-hand="72o"] + table [data-action="f"]')).to_contain_text("100%")
    expect(page.locator('[data-range="call"]')).to_contain_text("22+")

    page.reload()
    expect(title).to_have_text("BB to act")
    page.go_back()
    expect(title).to_have_text("SB to act")
    expect(stack).to_have_value("10bb")

    page.locator("[data-depths]").click()
    expect(page.locator('[data-name="AA"]')).to_contain_text("20+", timeout=SOLVING)
    expect(page.locator('[data-name="63s"]')).to_contain_text("gaps")
