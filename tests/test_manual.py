"""The manual holds: its examples run in any shell, its links lead somewhere, and its reference is current.

`pycon` blocks run as doctests and `console` blocks as commands. `sh` blocks are only parsed.
"""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest
import typer

from foldline.cli.app import application
from foldline.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = runpy.run_path(str(ROOT / "scripts" / "make_reference.py"))
# What sh, cmd and PowerShell all pass on unchanged: a word of safe signs, or double quotes round text that
# none of them expands. cmd takes %NAME% and %NAME:...% for a variable, in quotes too.
WORD = r"""(?:[\w./:%+-]+|"[^"$`\\!]+")"""
VARIABLE = r"%[A-Za-z_][\w()]*(?::[^%]*)?%"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def squeezed(text):
    return " ".join(text.split())


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert (
        doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test).failed
        == 0
    )


@pages_with("console")
def test_commands_print_what_is_shown(page, foldline):
    text = "".join(blocks(page, "console"))
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        run = foldline(*shlex.split(command)[1:])
        assert run.code == (2 if shown and shown[0].startswith("Error") else 0), (command, run.err)
        for line in shown:
            assert line.strip() == "..." or squeezed(line) in squeezed(run.out + run.err), (
                command,
                line,
                run.out,
            )


def commands(page):
    """Those in blocks, and whole ones in the text."""
    yield from "".join(blocks(page, "sh")).splitlines()
    yield from re.findall(r"^\$ (.*)", "".join(blocks(page, "console")), re.MULTILINE)
    yield from re.findall(r"`((?:foldline|python|pip) [^`]+)`", prose(page))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def suits_every_shell(command):
    return bool(re.fullmatch(rf"[a-z]+(?: {WORD})*", command)) and not re.search(VARIABLE, command)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_work_as_typed_in_sh_cmd_and_powershell(page):
    assert [command for command in commands(page) if not suits_every_shell(command)] == []
    languages = set(re.findall(r"^```(\w+)", page.read_text(encoding="utf-8"), re.MULTILINE))
    assert languages <= {"sh", "console", "pycon", "python", "toml", "text"}  # so no command escapes


def test_what_one_of_the_shells_would_change_is_noticed():
    endings = ["'AA'", "a && b", "a \\", '"$5"', '"a`b"', "AA,KK", "@file", "< a", "x(1)", "*", '"%PATH%"']
    commands = ["NAME=1 foldline", "scripts/test", *(f"foldline {ending}" for ending in endings)]
    assert [command for command in commands if suits_every_shell(command)] == []
    assert suits_every_shell('foldline bet --size 50% --size 75% --calls "AA,KK & (pair) | <x>"')


def test_commands_that_are_not_run_have_options_that_exist():
    parsers = typer.main.get_command(application()).commands
    typed = [shlex.split(line) for page in PAGES for line in "".join(blocks(page, "sh")).splitlines()]
    for program, name, *arguments in typed:
        if program == "foldline":
            parsers[name].make_context(name, arguments)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = prose(PAGES[0])
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_reference_is_up_to_date():
    page = REFERENCE["PAGE"].read_text(encoding="utf-8")
    assert page == REFERENCE["reference"](), "Run python scripts/make_reference.py"


def test_the_reference_leaves_out_no_flag():
    sections = dict(part.split("\n", 1) for part in prose(REFERENCE["PAGE"]).split("\n## "))
    for name, command in COMMANDS.items():
        entry = sections[name] + (sections["Filters"] if "(#filters)" in sections[name] else "")
        flags = {each.flag for each in command.terminal_options if not each.positional}
        assert flags <= set(re.findall(r"`(--[a-z-]+)", entry)), name
