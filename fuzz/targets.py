"""What the fuzzer drives. Each target takes bytes, and may raise nothing but FoldlineError."""

import io
import tempfile
import zipfile
from functools import cache, partial
from pathlib import Path
from random import Random

from foldline.core.files import decode
from foldline.formula import Formula
from foldline.history.pipeline import read_hand
from foldline.history.replay import replay
from foldline.history.sites import readers
from foldline.history.sources import Skipped, find_hands
from foldline.profile.file import parse_profile, shipped_text
from foldline.profile.panel import PanelText
from foldline.ranges import Range, files_forbidden
from foldline.solver.offers import build_tree
from foldline.solver.spot_file import read_spot, spot_from_document, to_document
from foldline.table import Line

LINE = "6max 0.5/1 100bb ante 0.1 CO=40 post HJ 1: CO r3, BTN c, BB c | Kh7h2c x, b50%, r3x"
DECISION = Line.parse(LINE).table().decision()

_MEMBER_GAP = b"\n--member--\n"


def formula(data):
    DECISION.size(Formula(decode(data)), Random(0))


def panel(data):
    text = PanelText.parse(decode(data))
    text.is_visible(DECISION.variables)
    text.spans(DECISION.variables, Random(0))


def line(data):
    parsed = Line.parse(decode(data), Random(0))
    assert _must(Line.parse, str(parsed)) == parsed


def range_(data):
    with files_forbidden():
        hands = Range(decode(data), "Kh7h2c")
    assert _must(Range, hands.text) == hands


def monker(data):
    range_(b"AA\n1.0;0.0\n" + data)


def pio_tree(data):
    with files_forbidden():
        spot = read_spot("#Range0#" + decode(data))
    assert _must(spot_from_document, to_document(spot)).sizes == spot.sizes
    if len(spot.board) == 5:
        build_tree(spot)


def profile(data):
    parse_profile(decode(data))


def site(name, data):
    reader, text = readers()[name], decode(data)
    reader.recognises(text)
    for hand in reader.split([text]):
        reader.hand_id(hand)
        played = replay(reader.read(hand))
        assert _must(Line.parse, str(played.line)).table().pot == played.total_pot


def histories(data):
    """Decoding, splitting and archives. A reader's faults are caught there, so each has its own target."""
    for found in find_hands([("fuzzed", io.BytesIO(data))]):
        if not isinstance(found, Skipped):
            read_hand(found)


def solution(data):
    """The bytes are the file's members, so that changes get past the archive's checksums."""
    from foldline import Solution

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for name, content in zip(_sound_members(), data.split(_MEMBER_GAP), strict=False):
            members.writestr(name, content)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "fuzzed")).write_bytes(data if data.startswith(b"PK") else archive.getvalue())
        Solution.load(path).node()


@cache
def _sound_file():
    from foldline import solve

    spot = {
        "board": "Ks8d4c2h2s",
        "pot": 10,
        "stack": 30,
        "oop_range": "AA,55",
        "ip_range": "QQ",
        "bets": "x1",
    }
    with tempfile.TemporaryDirectory() as folder:
        solve(spot, out=(path := Path(folder, "sound")))
        return path.read_bytes()


@cache
def _sound_members():
    with zipfile.ZipFile(io.BytesIO(_sound_file())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _must(parse, text):
    """What we printed must read back: a refusal of it is a fault, not a verdict on the input."""
    try:
        return parse(text)
    except ValueError as error:
        raise AssertionError(f"{text}: {error}") from error


TARGETS = {
    "formula": formula,
    "panel": panel,
    "line": line,
    "range": range_,
    "monker": monker,
    "pio_tree": pio_tree,
    "profile": profile,
    "histories": histories,
    "solution": solution,
    **{name: partial(site, name) for name in readers()},
}


def seeds(name):
    """Inputs to start from. A site's reader needs some of its own hands, given as a folder."""
    if name == "solution":
        return [_sound_file(), _MEMBER_GAP.join(_sound_members().values())]
    texts = {
        "formula": [
            "if(spr<2 and not [mdf]>=60%,allin,min(x1.5,2.5x))",
            "round(pot*0,5#0,7,1bb)+geo(2)^1-$1k",
        ],
        "panel": ["[c=4080FF]{pot/3@1} [%] [pot_bb] [:] [!preflop][heroAct] {[p%]*2}"],
        "line": [LINE, "3max $1/$2 SB=empty straddle BTN 4 house 1 loose rake 5% cap 3: BB raise to 9,5, a"],
        "range": ["22+,A5s-A2s:0.5,[50]KQo[/50],AhKh@25,0.5(87s+),15% & top pair+, flush draw", "btn-open"],
        "monker": ["A2s\n0.5;-500.0\nKhQh\n1.0E-4;NaN\n72o\n0\n"],
        "pio_tree": [
            "AA,55\n#Range1#QQ\n#Board#Ks 8d 4c 2h 2s\n#Pot#100\n#EffectiveStacks#300\n#AllinThreshold#67\n"
            "#RiverConfig.BetSize#50, 20c e\n#RiverConfig.AddAllin#True\n#RiverConfigIP.RaiseSize#2.5x a\n"
            "#Rake.Enabled#True\n#Rake.Fraction#0.05\n#Rake.Cap#3\n#Cap#2\n#CapEnabled#True\n#CapMode#Limit"
        ],
        "profile": [shipped_text("cash")],
    }
    return [text.encode() for text in texts.get(name, [])]
