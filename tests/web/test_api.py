import json
import re
import socket
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import typer

from foldline.cli.app import application
from foldline.commands.catalogue import FILTERS
from foldline.web.api.routes import MAX_SOLVES, SERVED

SAVES_NOTHING = True

LINE = "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2, c | 3d x, x | 9s x, b5"
SPOT = {"board": "Kh7h2c3d9s", "pot": 10, "stack": 10, "oop_range": "AA,65s", "ip_range": "KQ"}
HISTORY = """PokerStars Hand #1: Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 12:00:00 ET
Table 'T' 2-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Ann: posts small blind $0.50
Bob: posts big blind $1
*** HOLE CARDS ***
Ann: folds
Uncalled bet ($0.50) returned to Bob
Bob collected $1 from pot
*** SUMMARY ***
Total pot $1 | Rake $0
"""
SAME = {
    "icm": ({"stacks": [50, 30, 20], "prizes": "65/35"}, ["50", "30", "20", "--prizes=65/35"]),
    "spot": (
        {"line": LINE, "hero-range": "KQ,77", "villain_range": "AA,65s", "from": "river", "sizes": ["3x"]},
        [LINE, "--hero-range=KQ,77", "--villain-range=AA,65s", "--from=river", "--size=3x"],
    ),
    "range": ({"text": "QQ+,AKs:0.5", "board": "Kh7h2c"}, ["QQ+,AKs:0.5", "--board=Kh7h2c"]),
    "equity": ({"ranges": ["AA", "KQs"], "board": "Kh7h2c"}, ["AA", "KQs", "--board=Kh7h2c"]),
    "defend": (
        {"range": "99+", "board": "Kh7h2c", "pot": 10, "facing": 7.5},
        ["--range=99+", "--board=Kh7h2c", "--pot=10", "--facing=7.5"],
    ),
    "bet": ({"pot": "13,50", "size": "75%", "equity": 30}, ["--pot=13,50", "--size=75%", "--equity=30"]),
    "raise": (
        {"facing": 5, "pot": 10, "size": ["3x", 20]},
        ["--facing=5", "--pot=10", "--size=3x", "--size=20"],
    ),
    "call": (
        {"facing": 5, "pot": 10, "outs": "9", "street": "flop", "bluffs": 0.3, "rake": None},
        ["--facing=5", "--pot=10", "--outs=9", "--street=flop", "--bluffs=0.3"],
    ),
    "chart": ({}, []),
    "plan": ({"pot": 10, "stack": 130, "streets": 3}, ["--pot=10", "--stack=130", "--streets=3"]),
    "outs": ({"hand": "7h6h", "board": "Kh9h2c", "vs": "AK"}, ["7h6h", "--board=Kh9h2c", "--vs=AK"]),
    "panel": (
        {"text": "[%] {betbox}", "line": LINE, "betbox": 20},
        ["[%] {betbox}", f"--line={LINE}", "--betbox=20"],
    ),
    "profile": ({"profile": "cash", "line": LINE}, ["cash", f"--line={LINE}"]),
    "preflop": (
        {"line": "2max 0.5/1 10bb: SB", "push_fold": True, "hand": "A5s", "export": "allin"},
        ["2max 0.5/1 10bb: SB", "--push-fold", "--hand=A5s", "--export=allin"],
    ),
    "solve": (
        {"line": LINE, "oop-range": "KQ", "ip-range": "AA,65s", "iterations": 20},
        [f"--line={LINE}", "--oop-range=KQ", "--ip-range=AA,65s", "--iterations=20"],
    ),
    "compare": (
        {"line": LINE, "hero_range": "KQ", "villain_range": "AA,65s", "size": ["3x", "allin"]},
        [f"--line={LINE}", "--hero-range=KQ", "--villain-range=AA,65s", "--size=3x", "--size=allin"],
    ),
    "review": (
        {
            "line": f"{LINE}, c",
            "seat": "BB",
            "hand": "KsQs",
            "hero_range": "KQ",
            "villain_range": "AA,65s",
            "from": "river",
        },
        [
            f"{LINE}, c",
            "--seat=BB",
            "--hand=KsQs",
            "--hero-range=KQ",
            "--villain-range=AA,65s",
            "--from=river",
        ],
    ),
    "exploit": (
        {"line": LINE, "oop_range": "KQ", "ip_range": "AA,65s", "read": "bluffs 10%", "sample": 12},
        [f"--line={LINE}", "--oop-range=KQ", "--ip-range=AA,65s", "--read=bluffs 10%", "--sample=12"],
    ),
    "hands": ({"text": HISTORY}, [f"--text={HISTORY}"]),
}
ONLY_IN_A_TERMINAL = {
    *("json", "csv", "markdown", "list", "plot", "solution"),
    *("out", "small", "save", "save_spot", "force", "delete"),
    *("init", "kind", "audit", "hands", "db", "encoding"),
}
MANUAL = Path(__file__).parents[2] / "docs" / "api.md"
READ_ONCE = {"/flops": {"batch"}}  # it has no field, and its page's tests use it


@pytest.fixture(scope="module")
def api(server):
    with httpx.Client(base_url=f"{server}/api/v1", timeout=300, trust_env=False) as client:
        yield client


def untimed(document):
    return {key: value for key, value in document.items() if key != "seconds"}


@pytest.mark.parametrize("command", SERVED)
def test_the_answer_is_the_command_lines(api, foldline, command):
    body, arguments = SAME[command]
    if SERVED[command].solves:  # a cached solve is rounded, so let both sides answer from their caches
        api.post(command, json=body)
        foldline(command, *arguments, "--json")
    printed = foldline(command, *arguments, "--json").out
    with_keys = re.sub(r"--([a-z]+)(?=[ .,])", r'\\"\1\\"', printed)  # advice names keys in place of flags
    # Solves are in 32 bits, and two processes can differ in the last of them.
    number = (lambda text: pytest.approx(float(text), rel=1e-6)) if SERVED[command].solves else float
    expected = json.loads(with_keys, parse_float=number)
    assert untimed(api.post(command, json=body).json()) == untimed(expected)


def test_a_spot_may_be_pio_text_and_never_a_file(api):
    tree = "#Range0#AA\n#Range1#QQ\n#Board#Ks8d4c2h2s\n#Pot#10\n#EffectiveStacks#10\n#ForceIPBet#True"
    answer = api.post("solve", json={"spot": tree}).json()
    assert (answer["oop_ev"], "ForceIPBet" in answer["warnings"][0]) == (pytest.approx(10), True)
    assert "no request may name a file" in api.post("solve", json={"spot": "tree.txt"}).json()["detail"]


def test_a_spot_object_solves_as_its_file_does(api, foldline, tmp_path):
    (file := tmp_path / "spot.json").write_text(json.dumps(SPOT))
    assert untimed(api.post("solve", json={"spot": SPOT}).json()) == untimed(
        foldline("solve", file, "--json").json
    )


@pytest.mark.parametrize("command", SERVED)
def test_the_schema_describes_every_flag_that_only_computes(api, command):
    parameters = typer.main.get_command(application()).commands[command].params
    flags = {flag[2:].replace("-", "_") for each in parameters for flag in each.opts if flag[:2] == "--"}
    operation = api.get("openapi.json").json()["paths"][f"/api/v1/{command}"]["post"]
    described = operation["requestBody"]["content"]["application/json"]["schema"]["properties"]
    if "all" in flags:  # as `report` and `stats` are, a review of the store is for the terminal
        flags -= {"all", "limit", "scheduler", *(each.name for each in FILTERS)} - {"seat"}
    if command != "solve":  # only its request has a limit of its own; the rest have the server's
        flags.discard("memory")
    assert flags - ONLY_IN_A_TERMINAL <= set(described)
    assert not ONLY_IN_A_TERMINAL & set(described)
    assert all(each["description"] for each in described.values())


def test_several_solves_stop_at_the_time_limit(api):
    body = {"spot": SPOT | {"board": "Kh7h2c", "bets": {"turn": ["50%"], "river": ["50%"]}}, "size": "50%"}
    reply = api.post("compare", json=body | {"target": 0, "time": "0.01s"})
    assert (reply.status_code, "Not done in 0.01 seconds" in reply.json()["detail"]) == (400, True)


def test_a_spot_that_solves_has_the_time_limit(api):
    body = {"line": "6max 0.5/1: BTN r2.5, BB c | Qd8c3s x, b2", "time": "0.01s"}
    assert api.post("spot", json=body).json()["facing"]["mdf"] == pytest.approx(5.5 / 7.5)
    reply = api.post("spot", json=body | {"hand": "AsAh"})
    assert (reply.status_code, "Not done in 0.01 seconds" in reply.json()["detail"]) == (400, True)


def test_a_profile_is_sent_as_text(api):
    text = '[[rule]]\nsize = "raise*3"'
    assert api.post("profile", json={"text": text, "line": LINE}).json()["betbox"] == 15
    assert api.post("profile", json={"profile": text}).json()["rules"] == 1


def test_a_preflop_profile_is_text_and_never_a_file(api, tmp_path):
    (file := tmp_path / "mine.toml").write_text(text := '[[rule]]\nsize = "raise*2.25"')
    body = {"line": "2max 0.5/1 6bb: SB"}
    assert "r2.25" in api.post("preflop", json=body | {"profile": text}).json()["node"]["actions"]
    refused = api.post("preflop", json=body | {"profile": str(file)}).json()
    assert (refused["argument"], "no request may name a file" in refused["detail"]) == ("profile", True)


def test_the_schema_is_also_at_the_root(api, server):
    assert api.get(f"{server}/openapi.json").json() == api.get("openapi.json").json()


@pytest.mark.parametrize(("key", "value"), [("size", "75% +"), ("equity", 1), ("pot", -3), ("opponents", 0)])
def test_bad_input_gets_the_command_lines_message(api, foldline, key, value):
    body = {"size": "50%", key: value}
    reply = api.post("bet", json=body)
    assert reply.status_code == 400
    assert (
        f"Error: {reply.json()['detail']}\n" == foldline("bet", *(f"--{k}={v}" for k, v in body.items())).err
    )


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b'{"facing": 1, "eqity": 3}', "Did you mean equity?"),
        (b"{}", "facing is missing"),
        (b"[]", "not a JSON object"),
        (b'{"facing": ', "not JSON"),
        (b'{"facing": "\xff"}', "not UTF-8"),
        (b'{"facing": NaN}', "NaN"),
        (b'{"facing": 1e999}', "infinite"),
        (b'{"facing": true}', "text or a number"),
        (b'{"facing": 1, "outs": 2.5}', "whole number"),
        (b'{"facing": 1, "facing": 2}', "twice"),
        (b'{"rake-cap": 1, "rake_cap": 2}', "twice"),
        (b'{"\\ud800": 1}', "not an argument"),
        pytest.param(b'{"facing": %b}' % (b"9" * 5000), "digits", id="digits"),
        pytest.param(b"[" * 100_000, "too deeply", id="nesting"),
    ],
)
def test_a_wrong_shape_is_422(api, body, said):
    reply = api.post("call", content=body)
    assert (reply.status_code, said in reply.json()["detail"]) == (422, True)


@pytest.mark.parametrize("command", SERVED)
def test_no_value_is_a_server_error(api, command):
    for name in (option.key for option in SERVED[command].request_options):
        for value in ("", "\ud800\x00", -1, 10**29, 1e300, [], {"a": [1]}):
            body = {key: given for key, given in SAME[command][0].items() if key.replace("-", "_") != name}
            reply = api.post(command, content=json.dumps(body | {name: value}))
            assert reply.status_code in (200, 400, 422), (name, value)


def test_an_error_gives_its_key_and_its_line(api):
    river = {"line": LINE, "hero_range": "KQ", "villain_range": "AA"}
    assert api.post("solve", json=river | {"from": "fourth"}).json()["argument"] == "from"
    assert api.post("call", json={"facing": 1, "outs": True}).json()["argument"] == "outs"
    assert api.post("profile", json={"profile": "[[rule]]\n\nsize = ="}).json()["line"] == 3


def test_advice_names_keys_and_no_flags(api):
    refused = api.post("bet", json={"size": "3bb", "pot": 10}).json()
    assert '"bb"' in refused["detail"]
    answer = api.post("raise", json={"facing": 5, "pot": 10, "size": "3x"}).json()
    assert any('"street" or "board" sets it' in note for note in answer["notes"])


def test_a_deep_spot_is_refused(api):
    reply = api.post("solve", content=b'{"spot": {"bets": %b}}' % (b"[" * 600 + b"]" * 600))
    assert (reply.status_code, "too deeply" in reply.json()["detail"]) == (422, True)


def test_no_request_names_a_file(api, tmp_path):
    (hands := tmp_path / "range.txt").write_text("AA")
    (spot := tmp_path / "spot.json").write_text(json.dumps(SPOT))
    for command, body, status in [
        ("range", {"range": f"@{hands}"}, 400),
        ("equity", {"ranges": ["KK", f" @{hands}"]}, 400),
        ("solve", {"spot": SPOT | {"oop_range": f"@{hands}"}}, 400),
        ("solve", {"spot": str(spot)}, 422),
        ("compare", {"spot": str(spot), "size": "50%"}, 422),
        ("compare", {"line": LINE, "size": "3x", "ip_range": f"@{hands}"}, 400),
        ("review", {"stored": "abc", "db": str(tmp_path / "hands.db")}, 422),
        ("solve", {"spot": SPOT, "out": str(tmp_path / "out")}, 422),
        ("spot", {"line": LINE, "solution": str(spot)}, 422),
        ("chart", {"plot": str(tmp_path / "chart.png")}, 422),
        ("range", {"range": "AA", "save": "aces"}, 422),
        ("profile", {"profile": str(spot), "line": LINE}, 400),
        ("profile", {"file": str(spot)}, 422),
        ("hands", {"paths": [str(hands)]}, 422),
    ]:
        reply = api.post(command, json=body)
        assert (reply.status_code, "file" in reply.json()["detail"]) == (status, True), body
    assert set(tmp_path.iterdir()) == {hands, spot}


def test_a_command_that_is_not_there_is_explained(api):
    assert "Did you mean equity?" in api.post("equty").json()["detail"]
    assert (api.post("import").status_code, api.get("bet").status_code) == (404, 405)
    assert "with POST" in api.put("bet").json()["detail"]
    assert "no command" in api.post("bet/10").json()["detail"]


def test_solves_do_not_pile_up_and_end_when_their_callers_hang_up(api, server):
    assert "at most 3600 seconds" in api.post("solve", json={"spot": SPOT, "time": "2h"}).json()["detail"]
    endless = {
        "line": "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, x | 3d",
        "target": "0.0000001%",
        "iterations": 10**6,
        "narrow": "mdf",
    }
    body = json.dumps(endless | {"threads": 1, "time": "1h"})
    address = urlsplit(server)
    callers = [socket.create_connection((address.hostname, address.port)) for _ in range(MAX_SOLVES)]
    for caller in callers:
        head = f"POST /api/v1/solve HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: {len(body)}"
        caller.sendall(f"{head}\r\n\r\n{body}".encode())
    assert api.post("call", json={"pot": 10, "facing": 10}).json()["mdf"] == 0.5
    assert api.post("solve", json={"spot": SPOT}).status_code == 429
    assert api.post("spot", json={"line": LINE, "hand": "AsAh"}).status_code == 429
    typed = {"line": LINE, "hand": "AsAh", "villain_range": "KQ"}
    assert api.post("spot", json=typed).json()["hand"]["equity"] == 1
    for caller in callers:
        caller.close()
    for _ in range(300):  # until the server has heard of it
        if (status := api.post("solve", json={"spot": SPOT}).status_code) != 429:
            break
        time.sleep(0.1)
    assert status == 200


def promised_addresses():
    rows = re.findall(r"^\| `(/[^`]*)`[^|]*\| (.*) \|$", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    keys = {address: set(re.findall(r"`(\w+)[`=]", words)) for address, words in rows}
    for address, words in rows:
        yield address, keys[address] | (keys["/?tab=bluff"] if "Those of bluff" in words else set())


def test_the_pages_take_the_keys_that_the_manual_promises(server):
    addresses = dict(promised_addresses())
    assert len(addresses) == 16
    del addresses["/study"], addresses["/spot"]  # a tab's fields come when it opens: see test_addresses.py
    for address, keys in addresses.items():
        page = httpx.get(server + address, timeout=90, trust_env=False).raise_for_status()
        assert keys - set(re.findall(r'"data-field":"(\w+)"', page.text)) == READ_ONCE.get(address, set())
