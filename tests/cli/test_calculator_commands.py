import pytest


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("bet --pot 100 --size 50%", "risk 1 to win 2: needs 1 fold in 3"),
        ("bet --pot 100 --size 33", "risk about 1 to win 3"),
        ("bet --pot 100 --size 200 --equity 35% --folds 50 --explain", "-25  = 35% * 500 - 200"),
        ("raise --pot 20 --facing 10 --stack 100 --villain-equity 35%", "denies 35% equity is to 56.67"),
        ("raise --pot 20 --facing 10 --villain-equity 60%", "No raise denies"),
        ("raise --pot 20 --facing 10 --stack 30 --villain-equity 40%", "Your stack cannot deny"),
        ("call --pot 150 --facing 100 --bluffs 10%", "Fold a bluff-catcher"),
        ("call --facing 75% --bluffs 40%", "Call a bluff-catcher"),
        ("call --facing 1 --equity 0 --explain", "never wins"),
    ],
)
def test_what_a_calculator_says(foldline, command, shown):
    out = foldline(*command.split()).out
    assert shown in out
    assert max(map(len, out.splitlines())) <= 80


def test_a_raise_as_json(foldline):
    command = "raise --pot 20 --facing 10 --size 22 --villain-equity 25% --rake 5% --rake-cap 0 --json"
    report = foldline(*command.split()).json
    assert report["denial"] == {"equity": 0.25, "amount": 30, "possible": True}
    assert (report["sizes"][0]["flush_draw_calls"], report["sizes"][0]["open_ended_calls"]) == (True, False)
