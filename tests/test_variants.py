"""Files as people save, mail and type them give the same result, or a message that names the cause."""

import io
import re
import zipfile
from decimal import Decimal
from itertools import permutations

import pytest
from sample_histories import HISTORIES, LINE, PLAYERS

from foldline.core.documents import parse_document
from foldline.core.errors import FileError, HandError
from foldline.core.files import decode, decode_chunks
from foldline.history.pipeline import hand_from_text
from foldline.history.splitting import hands_in
from foldline.profile.file import parse_profile, read_profile
from foldline.ranges import Range
from foldline.ranges.names import SAVED_RANGES
from foldline.solver.spot_file import read_spot, to_document
from foldline.study.leaks.hands import read_hands
from foldline.study.leaks.importing import import_hands

SITES_OF_TEXT = [name for name in HISTORIES if name not in ("ipoker", "phh", "ohh")]

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# What may happen to any file.
CHANGES = {
    "none": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\r\r\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "no last newline": str.rstrip,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "word processor": lambda text: (
        re.sub(r'"([^"]*)"', r"“\1”", text).replace("'", "’").replace(" - ", " – ")
    ),
    "code fence": lambda text: f"```text\n{text}```\n",
}


def decimal_commas(text):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text)


def saved_forms(text, *more):
    """Each change in UTF-8, and each encoding with Windows' line ends."""
    yield from ((name, change(text).encode()) for name, change in CHANGES.items())
    yield from ((name, CHANGES["crlf"](text).encode(name)) for name in ENCODINGS)
    yield from ((change.__name__, change(text).encode()) for change in more)


def mailed(text):
    return f'From: "Zoë" <zoe@example.com>\nSubject: a hand\n\nWhat now?\n{text}'


def replied(text):
    return "Fold.\n\n> " + mailed(text).replace("\n", "\n> ")


def summary(hand):
    cards = "".join(map(str, hand.cards["BTN"]))
    return (
        hand.site,
        str(hand.line),
        tuple(hand.players.values()),
        cards,
        hand.total_pot,
        hand.rake,
        hand.notes,
    )


def expected(name):
    return name.split()[0], LINE, PLAYERS, "AhKd", 13, Decimal("0.6"), ()


def read(*uploads, text=None):
    result = read_hands(*(("Übung é", io.BytesIO(data)) for data in uploads), text=text, threads=1)
    assert result.skipped == ()
    return result.hands


@pytest.mark.parametrize("name", HISTORIES)
def test_a_history_reads_alike_as_a_file_in_a_zip_and_pasted(name):
    more = [mailed, replied] + [decimal_commas] * (name not in ("phh", "ohh"))
    [original] = read(text=HISTORIES[name])
    for form, data in saved_forms(HISTORIES[name], *more):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("Mär/é.txt", data)
        hands = read(data, packed.getvalue(), text=decode(data))
        assert list(map(summary, hands)) == [expected(name)] * 3, form
        assert {(hand.time, hand.currency) for hand in hands} == {(original.time, original.currency)}, form


def test_any_site_may_follow_any_other_in_a_file():
    for names in permutations(HISTORIES, 2):
        hands = read("".join(HISTORIES[name] for name in names).encode())
        assert list(map(summary, hands)) == list(map(expected, names))


@pytest.mark.parametrize("size", [37, 1000, 1 << 16])
def test_a_second_site_is_found_wherever_the_chunks_end(size):
    names = ["pokerstars"] * 5 + [*HISTORIES] * 2
    data = "\n".join(HISTORIES[name] for name in names).encode()
    found = hands_in("file", decode_chunks(data[at : at + size] for at in range(0, len(data), size)))
    assert [(hand.site, str(hand_from_text(hand.text).line)) for hand in found] == [
        (name.split()[0], LINE) for name in names
    ]


def test_chat_that_quotes_another_site_starts_no_hand():
    chat = 'Bob said, "see ***** Hand History for Game 9 *****"\nCy: checks'
    [hand] = read(text=HISTORIES["pokerstars"].replace("Cy: checks", chat))
    assert summary(hand) == expected("pokerstars")


@pytest.mark.parametrize("name", [*SITES_OF_TEXT, "ohh", "ipoker"])
def test_a_hand_is_a_duplicate_whatever_comes_after_it(name):
    text = HISTORIES[name]
    assert import_hands(text=text, threads=1).imported == 1
    again = import_hands(text=f"{text}\n{text}\nThanks,\nZoë\n", threads=1)
    assert (again.imported, again.duplicates, again.skipped) == (0, 2, 0)


def translated(header, seat):
    return header + "".join(f"\n{seat} {at}: {name} (200 €)" for at, name in enumerate(PLAYERS, 1)) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        translated("Раздача PokerStars №7: Холдем Безлимитный ($1/$2)", "Место"),
        translated("Mano n.º 7 de PokerStars: Hold'em No Limit (1 €/2 €)", "Asiento"),
        translated("PokerStars Hand #7: Hold'em No Limit ($1/$2)", "Platz"),
    ],
    ids=["russian", "spanish", "german"],
)
def test_another_language_is_named_as_the_cause(text):
    with pytest.raises(HandError, match="other than English"):
        hand_from_text(text)
    english = HISTORIES["pokerstars"]
    for whole in (f"{text}\n{english}", f"{english}\n{text}", f"{english}\n{text}\n{english}"):
        result = read_hands(text=whole, threads=1)
        assert len(result.hands) == whole.count(english)
        assert ["other than English" in skip.reason for skip in result.skipped] == [True]


@pytest.mark.parametrize("name", SITES_OF_TEXT)
def test_a_history_in_another_case_or_without_its_header_says_so(name):
    with pytest.raises(HandError, match="letter case"):
        hand_from_text(HISTORIES[name].lower())
    with pytest.raises(HandError, match="first line"):
        hand_from_text("Seat 1:" + HISTORIES[name].partition("Seat 1:")[2])


def test_what_a_history_leaves_open_is_noted():
    def notes(name, *changes):
        text = HISTORIES[name]
        for old, new in changes:
            text = text.replace(old, new)
        noted = hand_from_text(text).notes
        assert import_hands(text=text).warnings == tuple(f"In 1 of these hands: {note}" for note in noted)
        return " ".join(noted)

    limit = ("(6)", "(4)"), ("calls (4)", "calls (2)"), ("(8)", "(2)"), ("12.40", "8.40")
    assert "fixed limit" in notes("wpn old", *limit)
    clubs_or_hearts = ("Ah", "Ac"), ("Js", "Jd")
    assert notes("888poker", *clubs_or_hearts) == ""
    assert "suits" in notes("888poker", *clubs_or_hearts, ("$1/$2", "1 $/2 $"))


def test_a_russian_name_in_its_code_page():
    data = HISTORIES["pokerstars"].replace("Zoë", "Алёна_7").encode("cp1251")
    [hand] = read_hands(("file", io.BytesIO(data))).hands
    assert "Алёна_7" in hand.players.values()


def test_spanish_suits_are_told_by_the_whole_hand():
    text = HISTORIES["888poker"].replace("2c", "2t").replace("Ah", "Ac").replace("Js", "Jp")
    assert summary(*read(text=text)) == expected("888poker")


SPOTS = {
    "río.toml": """\
# Río
board = "Kh7d2c3s9h"
pot = 12.5
stack = 40
oop_range = "QQ+, AKs:0.5"
ip_range = "JJ"
ip_was_aggressor = true
bets = {river = ["x0.75", "allin"]}
rake = {rate = 0.05, cap = 1.5}
""",
    "río.json": """\
// Río
{"board": "Kh7d2c3s9h", "pot": 12.5, "stack": 40,
"oop_range": "QQ+, AKs:0.5", "ip_range": "JJ", "ip_was_aggressor": true,
"bets": {"river": ["x0.75", "allin"]},
"rake": {"rate": 0.05, "cap": 1.5}}
""",
}


@pytest.mark.parametrize("name", SPOTS)
def test_a_spot_reads_alike(tmp_path, name):
    for form, data in saved_forms(SPOTS[name], str.upper, str.lower, decimal_commas):
        (tmp_path / name).write_bytes(data)
        document = to_document(read_spot(tmp_path / name))
        sizes = [size.lower().replace(",", ".") for size in document.pop("bets")["river"]]
        assert sizes == ["x0.75", "allin"], form
        assert document == {
            "version": 1,
            "board": "Kh7d2c3s9h",
            "pot": 12.5,
            "stack": 40,
            "oop_range": "QQ+,AKs:0.5",
            "ip_range": "JJ",
            "chip": 0.01,
            "ip_was_aggressor": True,
            "raises": {},
            "rake": {"rate": "5%", "cap": 1.5},
        }, form


PROFILE = """\
[[button]]
label = "défense"
street = ["preflop"]
size = "2.5bb"
push_over = 0.4
bet = true
"""


def test_a_profile_reads_alike(tmp_path):
    for form, data in saved_forms(PROFILE, str.upper, decimal_commas):
        (tmp_path / "é.toml").write_bytes(data)
        [button] = read_profile(tmp_path / "é.toml").buttons
        size = button.sizing.formula.evaluate({"bb": Decimal(2)})
        assert (button.label.lower(), size, button.bet) == ("défense", 5, True), form
        assert button.sizing.push_over == Decimal("0.4"), form


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be"])
def test_a_profile_in_russian(tmp_path, encoding):
    text = "# Настройки стола\n" + PROFILE.replace("défense", "Банк").replace("2.5bb", "х1")
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    assert read_profile(tmp_path / "a.toml").buttons[0].label == "Банк"


def test_a_newer_profile_is_refused_in_any_letter_case():
    with pytest.raises(FileError, match="newer"):
        parse_profile("Version = 2")


@pytest.mark.parametrize("text", ['# Botón\n"QQ+, AKs:0.5"\n[25.5]JTs[/25.5]\n', "AA\n"])
def test_a_range_file_and_a_saved_range_read_alike(tmp_path, text):
    combos = 6 if text == "AA\n" else 18 + 4 * 0.5 + 4 * 0.255
    SAVED_RANGES.folder.mkdir()
    for form, data in saved_forms(text, str.upper, str.lower, decimal_commas):
        for path in (tmp_path / "botón.txt", SAVED_RANGES.path("mine")):
            path.write_bytes(data)
        assert Range(f"@{tmp_path / 'botón.txt'}").combos == pytest.approx(combos), form
        assert Range("Mine").combos == pytest.approx(combos), form


@pytest.mark.parametrize("text", ["pot = 1,500", '{"pot": 1,500, "stack": 9}', "pot = 1,500,000"])
def test_a_comma_that_may_mark_thousands_is_refused(text):
    with pytest.raises(FileError, match=r"ambiguous(?s:.*)Type 1500"):
        parse_document(text)


def test_what_is_right_as_typed_is_not_mended():
    text = 'a = [1,5]\nb = "“x” = 1,5 TRUE"\nc = {d = 1,e = 2}  # it’s 1,500'
    assert parse_document(text) == {"a": [1, 5], "b": "“x” = 1,5 TRUE", "c": {"d": 1, "e": 2}}
