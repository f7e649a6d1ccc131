import pytest
from playwright.sync_api import expect
from web.browsing import figure, mistake, visit
from web.clicking import double_click

from foldline.core.cards import parse_board
from foldline.core.errors import RangeError
from foldline.ranges import Range
from foldline.ranges.combos import combo_index
from foldline.study.cards.range_editing import painted
from foldline.web.frame import link


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def text(page, field="range"):
    return page.locator(f'[data-field="{field}"]')


def centre(page, name):
    box = cell(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def hold_and_drag(page, start, end):
    page.mouse.move(**centre(page, start))
    page.mouse.down()
    page.mouse.move(**centre(page, end))


def test_painting_by_mouse_keys_and_touch(page):
    visit(page, "/ranges?range=22")
    expect(figure(page, "Combos")).to_have_text("6")
    hold_and_drag(page, "AKs", "ATs")
    expect(cell(page, "AJs")).to_have_attribute("aria-pressed", "true")
    expect(text(page)).to_have_value("22")
    page.mouse.up()
    expect(text(page)).to_have_value("22,ATs+")
    hold_and_drag(page, "AJs", "A9s")
    page.mouse.up()
    expect(text(page)).to_have_value("22,AQs+")
    page.locator('[data-combo="As9s"]').click()
    expect(figure(page, "Combos")).to_have_text("15")
    expect(cell(page, "A9s")).to_contain_text("1/4")
    button(page, "50%").click()
    cell(page, "AA").focus()
    for key in ("ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(cell(page, "AKo")).to_contain_text("50%")
    expect(figure(page, "Combos")).to_have_text("21")
    button(page, "Clear").click()
    expect(figure(page, "Combos")).to_have_text("0")
    button(page, "Undo").click()
    expect(figure(page, "Combos")).to_have_text("21")
    page.get_by_label("Top percent").fill("0.5")
    expect(figure(page, "Combos")).to_have_text("6")
    screen = page.context.new_cdp_session(page)
    for kind, cells in (("touchStart", ["KQs"]), ("touchMove", ["KTs"]), ("touchEnd", [])):
        points = [centre(page, name) for name in cells]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(text(page)).to_have_value("AA,KTs+:0.5")


def test_a_picked_board_counts_and_filters_classes(page):
    visit(page, link("/ranges", range="AA,KK,AKs,QJs"))
    button(page, "Pick cards").click()
    for card in ("Kh", "7h", "2c"):
        button(page, card).click()
    button(page, "Done").click()
    expect(text(page, "board")).to_have_value("Kh7h2c")
    for name, combos in {"set": "3", "overpair": "6", "top pair": "3", "flush draw": "1"}.items():
        expect(page.locator(f'[data-class="{name}"] b')).to_have_text(combos)
    for name in ("set", "flush draw"):
        page.locator(f'[data-class="{name}"]').click()
    button(page, "Keep only").click()
    expect(text(page)).to_have_value("KK,QhJh")
    page.reload()
    expect(figure(page, "Combos")).to_have_text("4")


def test_paste_copy_save_and_load(page, server_home):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, "/ranges")
    text(page).fill("AA,[25]KK[/25]")
    expect(page.get_by_label("Text to copy")).to_have_value("AA,KK:0.25")
    button(page, "Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "AA,KK:0.25"
    page.get_by_label("Save as").fill("mine")
    button(page, "Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    button(page, "Clear").click()
    button(page, "Save").click()
    button(page, "Cancel").click()
    assert (server_home / "ranges" / "mine.txt").read_text() == "AA,KK:0.25\n"
    page.get_by_label("Load", exact=True).click()
    page.get_by_role("option", name="mine").click()
    expect(figure(page, "Combos")).to_have_text("6.75")  # the example board leaves three KK


def test_a_file_is_refused_from_the_address_and_when_typed(page, tmp_path):
    (file := tmp_path / "range.txt").write_text("AA")
    visit(page, link("/ranges", range=f"@{file}"))
    expect(mistake(page, "range")).to_contain_text("cannot be read from a file")
    text(page).fill("AKs")
    expect(figure(page, "Combos")).to_have_text("4")
    expect(mistake(page, "range")).to_be_empty()
    text(page).fill(f"@{file}")
    expect(mistake(page, "range")).to_contain_text("cannot be read from a file")
    expect(figure(page, "Combos")).to_have_text("4")
    expect(text(page)).to_have_value(f"@{file}")


def test_the_dialogs_of_a_range_field_and_a_card_field(page):
    typed = "[12.345]QQ[/12.345], JJ"
    visit(page, link("/", tab="semi-bluff", source="cards", board="Kh9h4c", calls=typed))
    opener = page.locator('[data-edit="calls"]')
    expect(opener).to_contain_text("6.7")
    for paint, leave, left in ((0, "Done", typed), (1, "Cancel", typed), (1, "Done", "AA,QQ:0.12345,JJ")):
        opener.click()
        expect(figure(page, "Combos")).to_have_text("6.74")
        if paint:
            cell(page, "AA").click()
        button(page, leave).click()
        expect(page.locator(".range-grid")).to_have_count(0)
        expect(text(page, "calls")).to_have_value(left)
    page.locator('[data-pick="hand"]').click()
    expect(button(page, "Kh")).to_be_disabled()
    for card in ("Qs", "Js"):
        button(page, card).click()
    expect(text(page, "hand")).to_have_value("QsJs")


def test_an_edit_keeps_exact_weights_and_blocked_combos():
    after = painted("KK:0.123456789012", parse_board("Kh7h2c"), [combo_index("AsQs")], 1)
    assert Range(after) == Range("KK:0.123456789012,AsQs")


@pytest.mark.parametrize("combo", [-1, 1326, "AA"])
def test_only_combos_can_be_painted(combo):
    with pytest.raises(RangeError, match="A combo is a number"):
        painted("AA", (), [combo], 1)


def test_a_double_click_on_save_never_answers_its_own_question(page, server_home):
    visit(page, "/ranges?range=AA")
    page.get_by_label("Save as").fill("twice")
    button(page, "Save").dblclick()
    expect(page.get_by_text("Saved.")).to_be_visible()
    cell(page, "KK").click()
    expect(page.get_by_text("Saved.")).to_have_count(0)
    double_click(button(page, "Save"), between=button(page, "Replace"))
    button(page, "Cancel").click()
    expect(page.locator("button:focus-within")).to_have_text("Save")
    assert (server_home / "ranges" / "twice.txt").read_text() == "AA\n"


def test_a_saved_range_opens_to_be_saved_again(page, server_home):
    (server_home / "ranges").mkdir(exist_ok=True)
    (file := server_home / "ranges" / "kept.txt").write_text("AA\n")
    visit(page, "/ranges?range=Kept")
    expect(figure(page, "Combos")).to_have_text("6")
    cell(page, "KK").click()
    expect(page.get_by_label("Save as")).to_have_value("kept")
    button(page, "Save").click()
    button(page, "Replace").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert file.read_text() == "KK+\n"


def test_keep_only_leaves_no_blocked_hand_of_another_class(page):
    visit(page, link("/ranges", range="AA", board="Kh7h2c"))
    for typed, combos in (("A2s,KQs", "6"), ("Ah2h,Ac2c", "1")):
        text(page).fill(typed)
        expect(page.locator('[data-class="flush draw"] b')).to_have_text("1")
        expect(figure(page, "Combos")).to_have_text(combos)
        page.locator('[data-class="flush draw"]').click()
        button(page, "Keep only").click()
        expect(text(page)).to_have_value("Ah2h")


def test_a_click_on_the_grid_keeps_text_that_has_a_typo(page):
    visit(page, "/ranges?range=22")
    expect(figure(page, "Combos")).to_have_text("6")
    text(page).fill("22,AKs,QQx")
    expect(mistake(page, "range")).to_contain_text("QQx")
    cell(page, "AA").click(force=True)
    expect(page.get_by_text("Correct the text")).to_be_visible()
    text(page).press("End")
    text(page).press("Backspace")
    expect(text(page)).to_have_value("22,AKs,QQ")
    expect(figure(page, "Combos")).to_have_text("16")
    expect(cell(page, "AA")).to_have_attribute("aria-pressed", "false")


def test_cleared_fields_stay_clear_after_a_reload(page):
    visit(page, "/ranges")
    for field in ("board", "range"):
        expect(text(page, field)).not_to_have_value("")
        address = page.url
        text(page, field).fill("")
        expect(page).not_to_have_url(address)
        visit(page, page.url)
        expect(text(page, field)).to_have_value("")
