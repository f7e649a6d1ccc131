"""The manual's examples run: `pycon` blocks as doctests, `console` blocks as commands."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
    text = "".join(blocks(page, "console")).replace("\\\n", " ")
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        run = foldline(*shlex.split(command, comments=True)[1:])
        assert run.code == (2 if shown and shown[0].startswith("Error") else 0), (command, run.err)
        for line in shown:
            assert line.strip() == "..." or squeezed(line) in squeezed(run.out + run.err), (
                command,
                line,
                run.out,
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+\.\w+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
