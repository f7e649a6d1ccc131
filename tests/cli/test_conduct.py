"""What holds for every command. A new one needs a line in `EXAMPLES`."""

import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import redirect_stdout

import pytest
import typer
from flops.tiny import SPOT
from rich.cells import cell_len

from foldline.cli.app import application
from foldline.study.leaks.importing import import_hands

COMMANDS = typer.main.get_command(application()).commands
RIVER = "6max 0.5/1: BTN r2.5, BB c | 6s4d2h x, x | 2c x, x | 7h x"
RANGES = "--hero-range 33+,K4s --villain-range TT+,KQs"
EXAMPLES = {
    "icm": "5000 3000 2000 --prizes 50/30/20",
    "spot": f"'{RIVER}, b4' --hand Kh4h {RANGES} --size х1" + "".join(f" --size {n}0%" for n in range(5, 17)),
    "defend": "--board Ks8d4c2h2s --range KK,QQ,JJ --vs AA,55 --facing 100%",
    "bet": "--pot 100 --equity 30% --folds 40% --explain",
    "raise": "--pot 20 --facing 10 --villain-equity 30%",
    "call": "--facing 50% --outs 9 --street flop",
    "chart": "",
    "plan": "--pot 1000 --stack 100000",
    "range": "QQ+,AKs:0.5 --board 2h7d9c",
    "equity": "'A♥K♥' QQ --board Kd7h2h",
    "outs": "7h6h --board Kh9h2c3s --vs KK,AhQh",
    "panel": f"'Колл: [c=ffd166][%]' --line '{RIVER}, b4'",
    "profile": f"cash --line '{RIVER}, b4'",
    "preflop": "'2max 0.5/1 10bb: SB' --push-fold --hand A5s --size allin",
    "solve": f"--line '{RIVER}' {RANGES}",
    "compare": f"--line '{RIVER}' {RANGES} --size 33% --size 100% --target 1%",
    "review": f"'{RIVER}, b4, c' --seat BB --hand Kh4h --from river {RANGES} --target 1%",
    "exploit": "river.json --node b10 --folds 70% --target 5%",
    "batch": "spot.json --flops Ks7d2c --out flops --target 5%",
    "hands": "hands.phhs",
    "import": "hands.phhs",
    "stats": "--player Юрий",
    "report": "--by player,street,site,size",
    "drill": f"--kind mdf-bet --count 2 --line '{RIVER}, b4'",
}
NAMES = ["[bold]Bob", "\x1b[31mEve\x1b]0;x\x07", "Юрий", "王小明" * 14]
HAND = """[{number}]
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
starting_stacks = [200, 200]
players = [{name}, 'Ann']
actions = ['p2 cbr 6', 'p1 cc', 'd db Kh7d2c', 'p1 cc', 'p2 cbr 4', 'p1 f']
"""
STYLE_WITHOUT_COLOUR = re.compile(r"\x1b\[[012]m")

every_command = pytest.mark.parametrize("command", EXAMPLES)


@pytest.fixture
def example(foldline, tmp_path, monkeypatch):
    """Runs a command's example, in a folder and a store that have what it needs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda prompt: "50")
    hands = "".join(HAND.format(number=n, name=json.dumps(name)) for n, name in enumerate(NAMES))
    (tmp_path / "hands.phhs").write_text(hands)
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))
    (tmp_path / "river.json").write_text(json.dumps(SPOT | {"board": "Ks8d4c2h2s"}))
    assert import_hands(text=hands, threads=1).imported == len(NAMES)
    return lambda command, *more: foldline(command, *shlex.split(EXAMPLES[command]), *more)


def test_every_command_is_tried():
    assert {*EXAMPLES, "web"} == set(COMMANDS)  # a server never ends, so it has a test of its own


def test_help_is_whole_within_80_columns_and_its_examples_parse(foldline):
    listing = foldline("--help").out
    for name, command in COMMANDS.items():
        assert re.search(rf"^  {name} +{re.escape(command.help.split('. ')[0])}", listing, re.MULTILINE)
        lines = foldline(name, "--help").out.splitlines()
        assert max(map(len, lines)) <= 80, name
        program, named, *arguments = shlex.split(lines[-1])
        assert (program, named) == ("foldline", name)
        command.make_context(name, arguments)


@every_command
@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_output_fits_a_plain_console(example, monkeypatch, command, encoding):
    for name, value in {"NO_COLOR": "1", "FORCE_COLOR": "1", "TERM": "xterm-256color"}.items():
        monkeypatch.setenv(name, value)
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as console:
        run = example(command)
    console.seek(0)
    lines = STYLE_WITHOUT_COLOUR.sub("", console.read()).splitlines()
    assert run.code == 0, run.err
    assert all(line.isprintable() for line in lines)
    assert 0 < max(map(len, lines)) <= 80


@every_command
def test_json_is_one_document_in_any_encoding(example, command):
    run = example(command, "--json")
    assert run.out.isascii()
    assert isinstance(run.json["warnings"], list)


@every_command
@pytest.mark.parametrize("more", [(), ("--json",)], ids=["table", "json"])
def test_a_closed_pipe_is_quiet(example, command, more):
    reader, writer = os.pipe()
    os.close(reader)
    stderr = sys.stderr
    # Closing the pipe would raise if text were left in it, as the end of the program would.
    with os.fdopen(writer, "w") as pipe, redirect_stdout(pipe):
        run = example(command, *more)
    sys.stderr = stderr  # Typer wraps it for good
    assert (run.code, "Error" in run.err) == (1, False)


@every_command
def test_ctrl_c_is_quiet(example, command):
    def interrupt_the_work(frame, event, _):
        caller, callee = (each.f_globals.get("__name__", "") for each in (frame.f_back or frame, frame))
        front_end = ("foldline.cli", "foldline.core.arguments")
        if event == "call" and caller.startswith(front_end) and callee.startswith("foldline.study"):
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    sys.setprofile(interrupt_the_work)
    try:
        run = example(command, "--json")
    finally:
        sys.setprofile(None)
    if command == "solve":
        assert run.json["stopped"] == "interrupted"
    else:
        assert (run.code, run.out) == (130, "")


@pytest.mark.parametrize("command", ["compare", "review", "exploit", "batch"])
def test_ctrl_c_within_a_solve_is_no_mistake_and_no_answer(example, monkeypatch, command):
    monkeypatch.setattr("foldline.solver.engine.Workers.run", lambda *_: signal.raise_signal(signal.SIGINT))
    run = example(command)
    assert (run.code, run.out, "Error" in run.err) == (130, "", False)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_the_server_outlives_its_pipe_and_ends_at_ctrl_c():
    command = [sys.executable, "-m", "foldline", "web", "--port", "0", "--no-browser"]
    # Under pytest's name, NiceGUI would take this for one of its own tests.
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=plain) as server:
        try:
            assert server.stdout.readline().decode("ascii").startswith("Foldline is at http://127.0.0.1:")
            server.stdout.close()
            server.send_signal(signal.SIGINT)
            assert server.wait(timeout=60) == 0
            assert b"Traceback" not in server.stderr.read()
        finally:
            server.kill()


def test_the_end_of_the_program_adds_nothing_to_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-X", "dev", "-m", "foldline", "chart", "--csv"]
    with os.fdopen(writer, "w") as pipe:
        run = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (run.returncode, run.stderr) == (1, b"")


@pytest.mark.filterwarnings("error")
def test_names_stay_text(example, foldline):
    table = example("report", "--plot", "names.png").out
    listed = foldline("report", "--by", "street", "--hands", 2).out
    for out in (table, listed):
        assert all(name in out for name in ("[bold]Bob", "[31mEve", "Юрий", "王小明"))
        assert all(line.isprintable() and cell_len(line) <= 80 for line in out.splitlines())
    assert foldline("report", "--by", "size,player", "--plot", "each.png").code == 0


def test_an_error_cannot_steer_the_terminal(foldline):
    run = foldline("solve", "\x1b[2Jspot.toml")
    assert (run.code, "[2Jspot.toml" in run.err, "\x1b" in run.err) == (2, True, False)


def test_bad_input_exits_2_with_one_message(foldline):
    run = foldline("spot", RIVER, "--size", "poot/2", "--json")
    assert (run.code, run.out) == (2, "")
    assert "  poot/2\n  ^\nDid you mean pot?" in run.err


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("spot 6max 0.5/1: BTN", "'0.5/1:' is one argument too many.\nPut quotes round"),
        ("bet 50%", "see foldline bet -h"),
        ("review missing.txt", "Cannot read missing.txt"),
        ("chart --csv --markdown", "Only one format"),
    ],
)
def test_a_slip_in_the_shell_gets_its_fix(foldline, command, said):
    run = foldline(*command.split())
    assert (run.code, said in run.err) == (2, True)


def test_json_has_plain_numbers_and_leaves_out_what_is_unknown(foldline):
    report = foldline("spot", f"{RIVER}, b4.5", "--size", "x1", "--json").json
    assert (report["variables"]["spot"], report["sizes"][0]["amount"]) == (5.5, 5.5 + 3 * 4.5)
    assert (report["board"], report["street"], report["defence"]) == ("6s4d2h2c7h", "river", None)
    assert "ev" not in report["sizes"][0]


@pytest.mark.parametrize(
    "arguments",
    [
        ["spot", RIVER, "--size", "x1"],
        ["bet", "--size", "x1", "--equity", "30%", "--board", "Kh7h2c"],
        ["raise", "--facing", "50%", "--villain-equity", "30%"],
        ["call", "--facing", "50%", "--outs", "9", "--street", "flop"],
        ["chart"],
        ["plan", "--pot", "10", "--stack", "100", "--streets", "3"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_without_cards_numpy_is_not_loaded(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "foldline", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "typer" in imports
    assert "numpy" not in imports
    assert "numba" not in imports
    assert "pydantic" not in imports


def test_a_warning_is_shown_once(example):
    assert example("compare", "--size", "5").out.count("The size 5 is 5 chips") == 1


def test_a_program_with_no_streams_still_ends_with_its_code(foldline, monkeypatch):
    for arguments, code in [(["drill", "--kind", "mdf"], 0), (["bet", "--size", "poot"], 2)]:
        for stream in ("stdin", "stdout", "stderr"):
            monkeypatch.setattr(sys, stream, None)
        assert foldline(*arguments).code == code
    monkeypatch.undo()
