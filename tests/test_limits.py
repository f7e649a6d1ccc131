"""Every limit holds at its stated number, and docs/limits.md states the numbers that the code has."""

import io
import json
import re
import zipfile
from importlib import import_module
from pathlib import Path

import pytest
from sample_histories import HISTORIES

from foldline.core.amounts import parse_amount
from foldline.core.documents import parse_document
from foldline.core.errors import FoldlineError, HandError
from foldline.core.files import read_text, write_text
from foldline.formula import Formula
from foldline.history.pipeline import hand_from_text
from foldline.history.sources import Skipped, find_hands
from foldline.odds.icm import parse_prizes, parse_stacks
from foldline.preflop.tree import Rules
from foldline.preflop.tree import build_tree as preflop_tree
from foldline.profile.file import parse_profile
from foldline.profile.panel import PanelText
from foldline.ranges import Range
from foldline.ranges.names import require_name
from foldline.solver import solution_file
from foldline.solver.offers import build_tree
from foldline.solver.paths import parse_path
from foldline.solver.spot_file import spot_from_document
from foldline.study.game.game import Request, resolve
from foldline.study.leaks.report_selection import check_limit
from foldline.table import Line

# The constants behind each row of the manual's table, in the order of the row's numbers.
ROWS = {
    "A formula": "formula.grammar.MAX_CHARACTERS formula.grammar.MAX_NESTING",
    "A step of a formula's working": "formula.arithmetic.MAX_DIGITS",
    "The n of `geo(n)`": "formula.arithmetic.MAX_GEO_BETS",
    "An amount": "core.amounts.MAX_AMOUNT core.amounts._MAX_CHARACTERS",
    "A panel": "profile.panel.MAX_PANEL_CHARACTERS profile.panel.MAX_DECIMALS",
    "A line": "table.line.MAX_LINE_CHARACTERS table.read_setup._MAX_EXTRAS",
    "Players in a line or a history": "table.seats.MAX_SEATS",
    "Stacks or prizes in a tournament": "odds.icm.MAX_STACKS",
    "Streets of `plan`": "study.calculators.plan.MAX_STREETS",
    "A range": "ranges.range.MAX_RANGE_CHARACTERS ranges.parsing.MAX_ITEMS",
    "`equity`": "study.cards.equity_report.MAX_RANGES showdown.headsup.MAX_DEAD_CARDS",
    "Sizes in a calculator or `spot`": "study.pricing.MAX_SIZES",
    "Sizes in `compare`": "study.solving.compare.MAX_SIZES",
    "`preflop`": "study.preflop.preflop.MAX_SEATS study.preflop.preflop.MAX_SIZES preflop.tree.MAX_NODES"
    " preflop.tree.MAX_BLINDS",
    "A read in `exploit`": "study.reads.exploit_read.MAX_READ_CHARACTERS study.reads.exploit_read.MAX_SAMPLE",
    "`drill`": "study.drills.drill.MAX_COUNT study.drills.drill_question.MAX_ANSWER_CHARACTERS",
    "`report`": "study.leaks.report_selection.MAX_CHARACTERS study.leaks.report.MAX_LISTED",
    "Stored hands in `audit`": "study.playing.audit.MAX_HANDS",
    "The list of flops of `batch`": "flops.choosing.MAX_LIST_CHARACTERS",
    "`--threads`": "core.work.MAX_THREADS",
    "`--seed`": "study.cards.equity_report.MAX_SEED",
    "A saved name": "core.saved.MAX_NAME_CHARACTERS",
    "A spot, profile or range file": "core.files.MAX_TEXT_BYTES",
    "Dots in a TOML key of a spot or profile": "core.syntax.MAX_KEY_DOTS",
    "Keys, values and comments in a spot or profile": "core.syntax.MAX_TOKENS",
    "A number in a spot or profile": "core.syntax.MAX_NUMBER_CHARACTERS core.syntax.MAX_EXPONENT",
    "All the sizes of a spot, or the entries of a profile": "core.documents.MAX_FORMULA_TEXT",
    "Entries of a profile": "profile.file.MAX_ENTRIES",
    "Sizes in one list of a spot": "solver.spot_keys.MAX_SIZES",
    "PioSOLVER's tree text": "core.files.MAX_TEXT_BYTES solver.pio_tree.MAX_SETTINGS",
    "A PokerNow log, which is held whole": "history.sites._pokernow_log.MAX_LOG_CHARACTERS"
    " history.sites._pokernow_log._LONGEST_ROW",
    "Locks": "solver.spot_keys.MAX_LOCKS",
    "Nodes of `sizes_at`, or actions of a lock": "solver.spot_keys.MAX_TABLE_KEYS",
    "A solver's stack": "solver.spot.MAX_STACK_TO_POT",
    "A betting tree": "solver.tree.MAX_NODES solver.tree.MAX_SITUATIONS",
    "Sizes to work out, over all of a tree's pots": (
        "solver.offers.MAX_SIZINGS solver.offers._CHARACTERS_A_SIZE"
    ),
    "Bets and raises on one street of a tree": "solver.tree.MAX_WAGERS_ON_A_STREET",
    "A node's path": "solver.paths.MAX_PATH_CHARACTERS",
    "A solution file": "solver.solution_file.MAX_HEADER_BYTES solver.solution_file.MAX_HEADER_PARTS",
    "A file in a batch's folder": "flops.folder._MAX_BYTES",
    "Cached solves": "study.game.solver.MAX_CACHE_BYTES",
    "Cached answers": "study.game.kept_answers._MOST_BYTES",
    "A history file": "",
    "Text before a file's first hand": "history.splitting.MAX_PREAMBLE_CHARACTERS",
    "One hand": "history.reading.MAX_HAND_CHARACTERS history.reading.MAX_HAND_LINES",
    "A line in a site's text": "history.reading.MAX_LINE_CHARACTERS",
    "Dots in a PHH hand": "history.sites.phh.MAX_DOTS",
    "XML nesting and entities": "",
    "What a zip archive expands to": "history.archives.MAX_EXPANSION history.archives.FREE_EXPANSION_BYTES",
    "Files in an archive": "history.archives.MAX_MEMBERS history.archives.MAX_INDEX_BYTES",
    "Archives within archives": "history.archives.MAX_NESTING",
    "Archives inside another, or from a pipe": "history.archives.MAX_HELD_BYTES",
    "An upload in the browser": "web.hands.importer.MAX_FILES web.guard.MAX_UPLOAD_BYTES",
    "A field of a page": "web.form.MAX_FIELD_CHARACTERS",
    "A page's address": "web.form.MAX_URL_CHARACTERS",
    "A seed at the practice table": "web.table.deals.MAX_SEED_DIGITS",
    "An API request": "web.guard.MAX_BODY_BYTES web.api.body.MAX_ITEMS",
    "API requests running or waiting": "web.api.routes.MAX_SOLVES web.api.routes.MAX_CALCULATIONS",
    "A solve through the API": "commands.options.MAX_REQUEST_SECONDS",
}
RIVER = {"board": "Kh7d2c3s9h", "pot": 100, "stack": 1000, "oop_range": "AA", "ip_range": "QQ"}
STARS, PHH = HISTORIES["pokerstars"], HISTORIES["phh"]


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def constant(name):
    module, _, last = name.rpartition(".")
    return int(getattr(import_module(f"foldline.{module}"), last))


def test_the_manual_has_the_numbers_of_the_code():
    page = (Path(__file__).parent.parent / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (?!Input \|)(.+) \| (.+) \|$", page, re.MULTILINE)
    stated = {what: re.findall(r"\d+(?:,\d{3})*", limit) for what, limit in rows}
    assert stated == {what: [f"{constant(name):,}" for name in names.split()] for what, names in ROWS.items()}


def spot(**keys):
    return spot_from_document(RIVER | keys)


def tree(**keys):
    return build_tree(spot(**keys))


def file_of(size):
    write_text("file", "a" * size)
    return read_text("file")


def sizes_of(characters):
    whole, rest = divmod(characters - 1, 2000)
    return {f"b{at}": "1".ljust(size) for at, size in enumerate([2000] * whole + [rest + 1], 1)}


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def nested(depth):
    return zipped({"in": nested(depth - 1)}) if depth else PHH.encode()


def unpack(data):
    for found in find_hands([("up", io.BytesIO(data))]):
        if isinstance(found, Skipped):
            raise HandError(found.reason)


def open_header(size=0, parts=6):
    """A table, four texts and a list make six parts."""
    text = '{"format": "foldline solution", "version": 1' + ', "a": [' + "[]," * (parts - 6) + "0]}"
    Path("file").write_bytes(zipped({"header.json": text.ljust(size), "padding": bytes(range(256))}))
    with solution_file.opened("file"):
        pass


def with_chat(lines):
    chat = 'Bob said, "hi"\n' * (lines - STARS.count("\n"))
    return hand_from_text(STARS.replace("Cy: checks", f"{chat}Cy: checks"))


def with_idle_actions(actions):
    text = HISTORIES["ipoker"]
    idle = '<action no="9" player="Di" type="9"/>' * (actions - text.count("<action"))
    return hand_from_text(text.replace("</game>", f"{idle}</game>"))


def walk_of(players):
    folds = [f"p{at} f" for at in (*range(3, players + 1), 1)]
    return hand_from_text(
        f"variant = 'NT'\nantes = {[0] * players}\nblinds_or_straddles = {[1, 2] + [0] * (players - 2)}\n"
        f"starting_stacks = {[200] * players}\nactions = {folds}"
    )


def push_or_fold(line):
    return preflop_tree(Line.parse(line).table(), "", Rules(push_fold=True))


def pio_tree_of(settings):
    start = "#Range0#AA\n#Range1#QQ\n#Board#Ks8d4c2h2s\n#Pot#10\n#EffectiveStacks#10\n"
    return resolve(Request(spot=start + "".join(f"#Unknown{at}#1\n" for at in range(settings - 5))))


# Each reads an input of exactly the size that it is given.
INPUTS = [
    ("formula.grammar.MAX_CHARACTERS", lambda n: Formula("1".ljust(n))),
    ("formula.grammar.MAX_NESTING", lambda n: Formula("(" * n + "1" + ")" * n)),
    ("formula.arithmetic.MAX_DIGITS", lambda n: Formula(f"10^{n - 1}").evaluate({})),
    ("formula.arithmetic.MAX_GEO_BETS", lambda n: Line.parse(f"2max 1/2 9999999bb: r geo({n})+2")),
    ("core.amounts.MAX_AMOUNT", parse_amount),
    ("profile.panel.MAX_PANEL_CHARACTERS", lambda n: PanelText.parse("a" * n)),
    ("profile.panel.MAX_DECIMALS", lambda n: PanelText.parse(f"{{pot@{n}}}")),
    ("table.line.MAX_LINE_CHARACTERS", lambda n: Line.parse("2max 1/2:".ljust(n))),
    ("table.read_setup._MAX_EXTRAS", lambda n: Line.parse("6max 1/2" + " dead CO 1" * n + ":")),
    ("table.seats.MAX_SEATS", lambda n: Line.parse(f"{n}max 1/2:")),
    ("ranges.range.MAX_RANGE_CHARACTERS", lambda n: Range("AA".ljust(n))),
    ("ranges.parsing.MAX_ITEMS", lambda n: Range("AA," * n)),
    ("core.saved.MAX_NAME_CHARACTERS", lambda n: require_name("n" * n)),
    ("core.files.MAX_TEXT_BYTES", file_of),
    ("core.files.MAX_TEXT_BYTES", lambda n: parse_document("a =".ljust(n - 1) + "1")),
    ("core.syntax.MAX_KEY_DOTS", lambda n: parse_document("a." * n + "a = 1")),
    ("core.syntax.MAX_KEY_DOTS", lambda n: parse_document("1." * n + "1 = 1")),
    ("core.syntax.MAX_KEY_DOTS", lambda n: parse_document("[" + "“a” . " * n + "'a']")),
    ("core.syntax.MAX_TOKENS", lambda n: parse_document("{}" + "/**/" * n)),
    ("core.syntax.MAX_NUMBER_CHARACTERS", lambda n: parse_document("a = " + "1" * n)),
    ("core.syntax.MAX_EXPONENT", lambda n: parse_document(f"a = 1e{n}")),
    ("core.documents.MAX_FORMULA_TEXT", lambda n: spot(sizes_at=sizes_of(n))),
    (
        "core.documents.MAX_FORMULA_TEXT",
        lambda n: parse_profile(f"[[button]]\nsize=1\nlabel='{'a' * (n - 1)}'"),
    ),
    ("profile.file.MAX_ENTRIES", lambda n: parse_profile("[[rule]]\nsize = 3\n" * n)),
    ("solver.spot_keys.MAX_SIZES", lambda n: spot(bets=["50%"] * n)),
    ("solver.spot_keys.MAX_LOCKS", lambda n: spot(locks=[{"node": "x", "total": {"x": 1}}] * n)),
    ("solver.spot_keys.MAX_TABLE_KEYS", lambda n: spot(sizes_at={f"b{at + 1}": "3x" for at in range(n)})),
    ("solver.spot.MAX_STACK_TO_POT", lambda n: spot(pot=1, stack=n)),
    ("solver.tree.MAX_WAGERS_ON_A_STREET", lambda n: tree(bets="1", raises="raise+1", raise_cap=n - 1)),
    ("solver.paths.MAX_PATH_CHARACTERS", lambda n: parse_path("x".ljust(n))),
    ("solver.solution_file.MAX_HEADER_BYTES", lambda n: open_header(size=n)),
    ("solver.solution_file.MAX_HEADER_PARTS", lambda n: open_header(parts=n)),
    ("history.reading.MAX_HAND_CHARACTERS", lambda n: hand_from_text((STARS + "#").ljust(n, "#"))),
    ("history.reading.MAX_HAND_LINES", with_chat),
    ("history.reading.MAX_HAND_LINES", with_idle_actions),
    ("table.seats.MAX_SEATS", walk_of),
    ("odds.icm.MAX_STACKS", lambda n: parse_prizes([1] * n)),
    ("odds.icm.MAX_STACKS", lambda n: parse_stacks("7/" * (n - 1) + "7", "others")),
    ("preflop.tree.MAX_BLINDS", lambda n: push_or_fold(f"2max 1/2 {n}bb")),
    ("solver.pio_tree.MAX_SETTINGS", pio_tree_of),
    ("study.leaks.report.MAX_LISTED", check_limit),
    ("history.archives.MAX_NESTING", lambda n: unpack(nested(n))),
]


@pytest.mark.parametrize(("name", "read"), INPUTS, ids=[name for name, _ in INPUTS])
def test_the_limit_passes_and_one_more_is_refused(name, read):
    limit = constant(name)
    read(limit)
    with pytest.raises(FoldlineError, match=rf"\b{limit:,}\b"):
        read(limit + 1)


# Inputs of the real size would be slow to make, so these limits are lowered to the size of a small one.
# The river has each player's bet and the answer to it: four decisions, each in a pot of its own.
SMALL_INPUTS = [
    ("solver.tree.MAX_NODES", 4, lambda: tree(bets="50%"), "3 decisions"),
    ("solver.tree.MAX_SITUATIONS", 4, lambda: tree(bets="50%"), "3 different pots"),
    ("solver.offers.MAX_SIZINGS", 6, lambda: tree(bets=["50%", "allin".ljust(20)]), "5 sizes"),
    ("history.archives.MAX_MEMBERS", 3, lambda: unpack(zipped({"a": PHH, "b": nested(1)})), "limit is 2"),
    ("history.archives.MAX_INDEX_BYTES", 46 + len("in"), lambda: unpack(nested(1)), "47 bytes"),
    ("history.archives.MAX_HELD_BYTES", len(nested(1)), lambda: unpack(nested(2)), "inner archive"),
    (
        "history.archives.FREE_EXPANSION_BYTES",
        500_000,
        lambda: unpack(zipped({"a": PHH.encode().ljust(500_000)})),
        "200 times",
    ),
]


@pytest.mark.parametrize(
    ("name", "size", "read", "message"), SMALL_INPUTS, ids=[row[0] for row in SMALL_INPUTS]
)
def test_a_lowered_limit_passes_and_one_less_refuses(monkeypatch, name, size, read, message):
    monkeypatch.setattr(f"foldline.{name}", size)
    read()
    monkeypatch.setattr(f"foldline.{name}", size - 1)
    with pytest.raises(FoldlineError, match=message):
        read()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("study.calculators.plan.MAX_STREETS", lambda n: ["plan", "--pot", 1, "--stack", 9, "--streets", n]),
        ("study.pricing.MAX_SIZES", lambda n: ["bet", "--pot", 100, *["--size", "50%"] * n]),
        ("study.cards.equity_report.MAX_RANGES", lambda n: ["equity", "--board", "AhAdKcQsJh", *pairs(n)]),
    ],
    ids=["streets", "sizes", "ranges"],
)
def test_a_command_takes_the_limit_and_refuses_one_more(foldline, name, arguments):
    limit = constant(name)
    assert foldline(*arguments(limit), "--json").code == 0
    refusal = foldline(*arguments(limit + 1), "--json")
    assert (refusal.code, refusal.out) == (2, "")
    assert re.search(rf"\b{limit}\b", refusal.err)


def pairs(count):
    return [f"{rank}c{rank}d" for rank in "23456789TJ"[:count]]


def test_the_first_hand_is_looked_for_only_so_far():
    limit = constant("history.splitting.MAX_PREAMBLE_CHARACTERS")
    unpack(("\n" * limit + STARS).encode())
    with pytest.raises(HandError, match=f"first {limit:,} characters"):
        unpack(("\n" * (limit + 100_000) + STARS).encode())


def test_a_line_too_long_for_play_is_passed_over_and_the_checks_then_notice():
    limit = constant("history.reading.MAX_LINE_CHARACTERS")
    total = "Total pot $13.00 | Rake $0.60"
    assert hand_from_text(STARS.replace(total, f"{total} ".ljust(limit, "."))).total_pot == 13
    with pytest.raises(HandError):
        hand_from_text(STARS.replace(total, f"{total} ".ljust(limit + 1, ".")))


def test_xml_expands_no_entity():
    entities = '<!DOCTYPE session [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>'
    text = HISTORIES["ipoker"].replace("Bob", "&b;").replace("<players>", "<a>" * 200 + "<players>")
    assert hand_from_text(entities + text).players == ("Zoë", "&b;", "Cy")


def test_brackets_in_a_name_are_no_nesting():
    name = '\\"' + "[" * 50 + "\\"
    assert name in hand_from_text(HISTORIES["ohh"].replace('"Bob"', json.dumps(name))).players
