import pytest

FLOP = "2max 0.5/1: SB r5, BB c | Kh7h2c"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_init_writes_once(foldline, tmp_path):
    assert foldline("profile", "--init", "--kind", "tournament").code == 0
    file = tmp_path / "profile.toml"
    assert "tournament" in file.read_text()
    file.write_text("[[rule]]\nsize = '75%'")
    again = foldline("profile", "--init")
    assert (again.code, "exists already" in again.err) == (2, True)
    assert foldline("profile", file, "--json").json["rules"] == 1
    assert "75%" in foldline("profile", file).out
    assert "Bet box: 7.5 (from rule 1)" in foldline("profile", file, "--line", FLOP).out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "No profile"),
        (["--init", "tournament"], "--kind tournament"),
        (["--init", "--kind", "mtt"], "cash, tournament"),
        (["cash", "--hands"], "goes with --audit"),
        (["cash", "--audit", "--line", FLOP], "different jobs"),
        (["missing.toml"], "Cannot read missing.toml"),
    ],
)
def test_mistakes(foldline, tmp_path, arguments, said):
    run = foldline("profile", *arguments)
    assert (run.code, said in run.err, list(tmp_path.glob("*.toml"))) == (2, True, [])


def test_colours_reach_the_terminal_and_other_control_codes_do_not(foldline, monkeypatch):
    for name, value in (("FORCE_COLOR", "1"), ("COLORTERM", "truecolor"), ("TERM", "xterm")):
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("rich.console.WINDOWS", False)  # there, Rich asks the console and not these names
    out = foldline("panel", "\x1b(B[c=4080FF][betbox]", "--line", FLOP, "--betbox", "7").out
    assert out == " (B\x1b[38;2;64;128;255m7\x1b[0m\n"
