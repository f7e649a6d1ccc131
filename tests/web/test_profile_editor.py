import re

import pytest
from playwright.sync_api import expect
from web.browsing import mistake, visit
from web.clicking import double_click

from foldline.core.errors import FoldlineError
from foldline.profile.file import parse_profile
from foldline.web.profile_editor.editor import with_panel_at

MINE = """# Mine
[[rule]]  # always
size = "50%"

[[panel]]
text = "Pot {pot}"  # plain

# The second panel
[[panel]]
text = "<b>SPR</b> [spr]"
At   = [0.5, 0.5]  # middle
"""


def test_moving_a_panel_changes_one_line():
    assert with_panel_at(MINE, 1, (0.1, 0.25)) == MINE.replace("[0.5, 0.5]", "[0.1, 0.25]")
    assert with_panel_at(MINE, 0, (0.1, 0.25)) == MINE.replace("# plain\n", "# plain\nat = [0.1, 0.25]\n")


@pytest.mark.parametrize(
    "text",
    ['[[Panel]]\ntext = "a"', 'panel = [{text = "a"}]', '[[panel]]\ntext = """\na\n"""\n[[rule]]\nsize = 1'],
)
def test_a_panel_moves_however_it_is_written(text):
    assert parse_profile(with_panel_at(text, 0, (0.0, 1.0))).panels[0].at == (0, 1)


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("50%", "pot*", 3), ("At ", "Ta ", 11), ('text = "Pot', '# "Pot', 5), ('{pot}"', "{pot}", 6)],
)
def test_a_mistake_has_a_line(old, new, line):
    text = MINE.replace(old, new)
    with pytest.raises(FoldlineError) as refusal:
        parse_profile(text)
    assert refusal.value.line == line


def open_editor(page, name):
    editor = visit(page, f"/table?profile={name}").locator(".profile-editor")
    expect(editor.locator(".cm-content")).to_be_visible()
    return editor


def retype(editor, text):
    editor.locator(".cm-content").press("ControlOrMeta+a")
    editor.page.keyboard.insert_text(text)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_typing_saving_and_a_save_that_fails(page, server_home):
    editor, file = open_editor(page, "nothing"), server_home / "profiles" / "my-cash.toml"
    box, dialog = editor.locator(".pe-betbox"), page.get_by_role("dialog")
    expect(editor).to_contain_text("There is no profile called 'nothing'. This is cash.")
    expect(box).to_have_text("3.3")  # 33% of 10

    retype(editor, MINE)
    expect(box).to_have_text("5")
    expect(editor.locator(".pe-preview")).to_contain_text("<b>SPR</b>")
    retype(editor, MINE.replace("50%", "pott"))
    expect(mistake(page, "profile-text")).to_contain_text("rule 1: size")
    expect(mistake(page, "profile-text")).to_contain_text("^")
    expect(editor.locator(".pe-wrong")).to_have_text('size = "pott"')
    expect(box).to_have_text("5")

    retype(editor, MINE)
    double_click(editor.get_by_role("button", name="Save", exact=True), between=dialog)
    press(dialog, "Save")
    expect(editor).to_contain_text("Saved my-cash.")
    expect(dialog).to_be_hidden()
    assert file.read_text() == MINE

    expect(page).to_have_url(re.compile(r"/table\?profile=my-cash$"))
    open_editor(page, "my-cash")
    expect(editor.locator(".cm-content")).to_contain_text("# The second panel")
    retype(editor, f"{MINE}# again\n")
    press(editor, "Save")
    expect(editor).to_contain_text("Saved my-cash.")
    assert file.read_text() == f"{MINE}# again\n"

    file.write_text(f"{MINE}# from another editor\n")
    retype(editor, MINE.replace("50%", "80%"))
    page.keyboard.press("ControlOrMeta+s")
    expect(mistake(page, "profile-file")).to_contain_text("changed on disk")
    expect(editor.locator(".cm-content")).to_contain_text("80%")
    assert file.read_text() == f"{MINE}# from another editor\n"

    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => location.reload())")
    leaving.value.dismiss()
    for answer, name in (("Cancel", "my-cash"), ("Discard", "cash")):
        expect(box).to_have_text("8")
        editor.locator(".q-select").click()
        page.get_by_role("option", name="cash", exact=True).click()
        press(dialog, answer)
        expect(dialog).to_be_hidden()
        expect(editor.locator(".q-select")).to_contain_text(name)
    expect(box).to_have_text("3.3")


def test_a_broken_file_opens_and_an_upload_is_audited_and_downloaded(page, server_home):
    (server_home / "profiles").mkdir(exist_ok=True)
    (server_home / "profiles" / "broken.toml").write_text("[[rule]]\n")
    editor, text = open_editor(page, "broken"), f'{MINE}[[rule]]\nsize = "75%"\n'
    expect(mistake(page, "profile-text")).to_contain_text("rule 1: size is missing")

    with page.expect_file_chooser() as chooser:
        press(editor, "Upload")
    chooser.value.set_files({"name": "a.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")})
    expect(editor.locator(".pe-betbox")).to_have_text("5")
    with page.expect_download() as download:
        press(editor, "Download")
    assert download.value.path().read_text() == text

    press(editor, "Audit")
    expect(editor.locator(".pe-audit")).to_contain_text("rule 2")  # rule 1 always comes first
    expect(editor.locator(".pe-audit pre").first).to_have_text(re.compile(r"^\dmax [^\"]*$"))
