import ast
import inspect
from functools import partial
from pathlib import Path

import pytest

import foldline as library
from foldline.cli.special_cases import SPECIAL_CASES
from foldline.commands import COMMANDS, command_of
from foldline.commands.wording import in_request, in_shell
from foldline.core.messages import Mention, advice, worded

RIVER = "6max 0.5/1: BTN r2.5, BB c | 6s4d2h x, x | 2c x, x | 7h x"
HISTORY = """PokerStars Hand #1: Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 12:00:00 ET
Table 'T' 2-max Seat #1 is the button
Seat 1: Юрий ($100 in chips)
Seat 2: Bob ($100 in chips)
Юрий: posts small blind $0.50
Bob: posts big blind $1
*** HOLE CARDS ***
Юрий: folds
Uncalled bet ($0.50) returned to Bob
Bob collected $1 from pot
*** SUMMARY ***
Total pot $1 | Rake $0
"""


@pytest.mark.parametrize("name", [name for name in COMMANDS if name not in SPECIAL_CASES])
def test_the_function_takes_every_option(name):
    taken = inspect.signature(getattr(library, COMMANDS[name].function)).parameters
    declared = {option.name for option in COMMANDS[name].options}
    assert declared - set(taken) <= {"json", "plot", "encoding", "time_limit", "memory"}


@pytest.mark.parametrize("name", ["spot", "solve", "compare", "review", "exploit"])
def test_a_hand_is_taken_in_every_form(name):
    assert {"line", "stored", "spot"} <= {option.name for option in COMMANDS[name].request_options}


def test_all_advice_mentions_what_is_declared():
    options = {option.name for command in COMMANDS.values() for option in command.options}
    templates = [
        node.args[0].value
        for path in Path(library.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "advice"
        if isinstance(node.args[0], ast.Constant)
    ]
    mentions = {part for text in templates for part in advice(text).parts if isinstance(part, Mention)}
    assert len(mentions) > 30
    assert [each for each in mentions if each.option and each.option not in options] == []
    assert [each for each in mentions if each.command and not command_of(each.command)] == []


@pytest.mark.parametrize(
    ("template", "shell", "request_"),
    [
        ("{from_street:flop}", "--from flop", '"from": "flop"'),
        ("{hero_range}", "--hero-range", '"hero_range"'),
        ("{compress}", "--compress", '"compress": true'),
        ("{node:x, b5}", '--node "x, b5"', '"node": "x, b5"'),
        ("{spot}", "FILE", '"spot"'),
        ("{out:FILE}", "--out FILE", "--out FILE on the command line"),
        ("{@named_ranges}", "foldline range --list", "foldline range --list"),
        ("{@report.by:street}", "foldline report --by street", "foldline report --by street"),
    ],
)
def test_each_front_end_has_its_own_words(template, shell, request_):
    assert worded(advice(template), partial(in_shell, COMMANDS["solve"])) == shell
    assert worded(advice(template), partial(in_request, COMMANDS["solve"])) == request_


def test_json_from_a_terminal_names_flags(foldline):
    notes = foldline("raise", "--facing", 5, "--pot", 10, "--size", "3x", "--json").json["notes"]
    assert any("--street or --board sets it" in note for note in notes)


def test_the_encoding_overrules_the_guess(foldline, tmp_path):
    (file := tmp_path / "hand.txt").write_bytes(HISTORY.encode("koi8-r"))
    assert "Юрий" in str(
        foldline("hands", file, "--encoding", "koi8-r", "--json").json["hands"][0]["players"]
    )
    (file := tmp_path / "line.txt").write_bytes(RIVER.encode("cp500"))
    assert foldline("spot", file, "--encoding", "cp500", "--json").json["board"] == "6s4d2h2c7h"
