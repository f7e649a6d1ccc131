"""An error says which argument, key and line is at fault, so that no front end reads its English."""

import pytest

import foldline
from foldline.core.errors import FoldlineError
from foldline.profile.file import parse_profile
from foldline.solver.spot_file import spot_from_document

RIVER = {"board": "Kh7d2c3s9h", "pot": 100, "stack": 1000, "oop_range": "AA", "ip_range": "QQ"}
WAGER = {"pot": "x", "stack": "x", "bb": "x", "rake": "x", "street": "x", "equity": "x"}
CARDS = {"sizes": "pot+", "folds": "x", "opponents": 0, "board": "Kh", "hand": "Kh", "villain_range": "ZZ"}
FACING = {"facing": "x", "invested": "x", "villain_invested": 9}
READ = {"hand": "AhKh", "calls": "QQ", "board": "2c3d7h9sTs"}
# A function, good arguments, and a bad value for each argument in turn.
CASES = [
    ("bet", {"rake": "5%"}, WAGER | {"rake_cap": "x"}),
    ("bet", READ, CARDS | {"calls": "AhKh"}),
    ("raise_to", {"facing": 5}, WAGER | FACING | {"sizes": "$x", "villain_equity": "x", "stack": 2}),
    ("call", {"facing": 5}, WAGER | FACING | {"bluffs": "x", "outs": 99}),
    ("chart", {}, {"sizes": "geo", "pot": 0}),
    ("plan", {"stack": 9}, {"sizes": "0-1", "streets": 9, "stack": 0}),
    ("defend", {"range": "AA", "facing": 1}, {"range": "ZZ", "vs": "", "board": "2c", "facing": 0}),
    ("outs", {"hand": "AhKh", "board": "2c3c4d", "vs": "QQ"}, {"hand": "2cAh", "board": "", "vs": "AhAd"}),
    ("describe_range", {"range": "AA"}, {"range": "ZZ", "board": "x", "dialect": "x"}),
    ("save_range", {"range": "AA", "name": "mine"}, {"range": "ZZ", "name": "btn-open"}),
    (
        "panel",
        {"text": "a", "line": "6max 1/2:"},
        {"text": "{", "line": "6max 1/2 rake 500%:", "betbox": "x"},
    ),
    ("Drill", {}, {"kinds": "x", "line": "6max 1/2:", "solution": "none"}),
    ("batch", {"spot": RIVER, "flops": "2c3c4c", "out": "unused"}, {"spot": {}, "flops": "2c"}),
]


def refusal(function, *arguments, **options):
    with pytest.raises(FoldlineError) as caught:
        function(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    ("function", "options", "argument"),
    [(function, good | {name: bad[name]}, name) for function, good, bad in CASES for name in bad],
)
def test_an_error_names_its_argument(function, options, argument):
    error = refusal(getattr(foldline, function), **options)
    assert error.argument == argument
    assert "--" not in str(error)


def test_equity_says_which_range():
    error = refusal(foldline.equity, "AA", "KhKd", board="2c3d7h9sTs", dead="Kh")
    assert (error.argument, error.key) == ("ranges", ("ranges", 1))


@pytest.mark.parametrize(
    ("keys", "key"),
    [
        ({"oop": {"bets": {"turn": "pot+"}}}, ("oop", "bets", "turn")),
        ({"oop": {"bet": "50%"}}, ("oop", "bet")),
        ({"pot": None}, ("pot",)),
        ({"board": "Kh"}, ("board",)),
        ({"ip_range": "ZZ"}, ("ip_range",)),
        ({"rake": "500%"}, ("rake",)),
        ({"locks": [{"node": "x", "total": {"x": 1}, "hands": "ZZ"}]}, ("locks", 0, "hands")),
    ],
)
def test_a_spot_names_its_key(keys, key):
    error = refusal(spot_from_document, RIVER | keys)
    assert (error.key, error.argument) == (key, "")


@pytest.mark.parametrize(
    ("entry", "key", "line"),
    [
        ('size = "pot+"', ("rule", 1, "size"), 5),
        ('size = 3\nPush-Over = "x"', ("rule", 1, "push_over"), 6),
        ("size = 3\nsise = 3", ("rule", 1, "sise"), 6),
        ("", ("rule", 1, "size"), 4),
        ("size = 75%", (), 5),
    ],
)
def test_a_profile_names_its_key_and_line(entry, key, line):
    error = refusal(parse_profile, f"[[rule]]\nsize = 3\n\n[[rule]]\n{entry}")
    assert (error.key, error.line) == (key, line)
