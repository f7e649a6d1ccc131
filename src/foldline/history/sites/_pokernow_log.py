"""A PokerNow log as hands. Each is its own rows, oldest first, with what only the other rows can tell."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

MAX_LOG_CHARACTERS = 30_000_000  # a log is held whole, since it is written backwards
TOO_LONG = "Foldline: the log is too long"
NO_HAND = "Foldline: the log has no hand"
FORMULA_ERROR = re.compile(r"#[A-ZÀ-Я¿]{3,8}[?!]|Err:\d+")  # a spreadsheet's, for a cell that begins with --
ADDED = "Foldline: "  # begins a row that is not the site's

AMOUNT = r"[0-9](?:[0-9,.]{0,30}[0-9])?"
PLAYER = r'"(?P<name>.{1,100}? @ [\w-]{1,40})"'
HEADER = re.compile(r'^[\ufeff",;\t]{0,9}(?:(?:entry|at|order)\b[",;\t]{0,9}){2,3}\r?$', re.MULTILINE)
OPENING = re.compile(r"-- starting hand #(?P<id>[0-9]{1,12})")
SEAT = re.compile(rf"#(?P<number>[0-9]{{1,2}}) {PLAYER} \((?P<stack>{AMOUNT})\)")
SHOWS = re.compile(rf"{PLAYER} shows an? (?P<cards>.*?)\.?")
YOURS = "Your hand is "

_LONGEST_ROW = 4000
_DELIMITER = re.compile(r'([,;\t])"{0,2}(?:(?:entry|at|order)\b|[0-9]{4}-[0-9-]{5}T)')
_BLIND_SET = re.compile(rf"The game's (small|big) blind was changed from {AMOUNT} to ({AMOUNT})\.?")
_BLIND_POSTED = re.compile(rf'".*" posts a (small|big) blind of ({AMOUNT})')
_TOURNAMENT = re.compile(r'" (?:is in the tournament|will be playing on table|was moved to table)')


class Row(NamedTuple):
    entry: str
    at: str = ""
    order: str = ""


def split(chunks: Iterable[str]) -> Iterator[str]:
    lines: list[str] = []
    held, size = "", 0
    for chunk in chain(chunks, ["\n"]):
        *whole, held = (held + chunk).split("\n")
        held = held[:_LONGEST_ROW]
        for line in whole:
            if HEADER.match(line):  # logs that were joined
                yield from _hands("\n".join(lines))
                lines, size = [], 0
            lines.append(line)
            if (size := size + len(line) + 1) > MAX_LOG_CHARACTERS:
                yield TOO_LONG
                return
    yield from _hands("\n".join(lines))


def rows_in(text: str) -> list[Row]:
    """Line by line, so that one stray quote spoils one row. Only notices of settings take several lines."""
    delimiter = found[1] if (found := _DELIMITER.search(text)) else ","
    rows, columns = [], list(Row._fields)
    for line in text.split("\n"):
        with suppress(csv.Error):
            cells = next(csv.reader([line.strip(" \r")[:_LONGEST_ROW]], delimiter=delimiter))
            if len(cells) == 1:  # a spreadsheet that expects semicolons saves a whole row as one cell
                cells = next(csv.reader(cells, delimiter=delimiter))
            if HEADER.match(line):
                columns = [cell.lstrip("\ufeff") for cell in cells]
            elif len(cells) > 1:
                named = dict(zip(columns, cells, strict=False))
                entry, at, order = (named.get(column, "") for column in Row._fields)
                rows.append(Row(entry.lstrip("='").strip(), at, order))
    return rows


def _oldest_first(rows: list[Row]) -> list[Row]:
    """A spreadsheet rounds `order`, and then only the rows' places are left to go by."""
    orders = {row.order for row in rows}
    if len(orders) == len(rows) and all(map(str.isdecimal, orders)):
        return sorted(rows, key=lambda row: (len(row.order), row.order))
    times = [row.at for row in rows if row.at[:4].isdecimal()]
    return rows if times and times[0] < times[-1] else rows[::-1]


def _hands(log: str) -> Iterator[str]:
    rows = _oldest_first(rows_in(log))
    if spoilt := next((row for row in rows if FORMULA_ERROR.fullmatch(row.entry)), None):
        yield _text([spoilt])
        return
    if not (hands := list(_grouped(rows))) and HEADER.match(log):
        yield NO_HAND
    heroes = _heroes([hand for hand, _ in hands], same_ids="changed the ID" not in log)
    tournament = any(_TOURNAMENT.search(row.entry) for row in rows)
    for (hand, blinds), hero in zip(hands, heroes, strict=True):
        facts = [f"the {which} blind was last {amount}" for which, amount in blinds.items()]
        facts += [f'hero is "{hero}"'] * bool(hero) + ["this is a tournament"] * tournament
        added = [Row(ADDED + fact, hand[-1].at) for fact in facts]
        yield _text([*hand, *(row for row in added if row not in hand)])


def _grouped(rows: list[Row]) -> Iterator[tuple[list[Row], dict[str, str]]]:
    """Each hand's rows, and the earlier size of any blind that it does not post in full."""
    hand: list[Row] = []
    blinds: dict[str, str] = {}
    unposted: dict[str, str] = {}
    playing = False
    for row in rows:
        entry = row.entry
        if OPENING.match(entry):
            if hand:
                yield hand, unposted
            hand, unposted, playing = [], dict(blinds), True
        elif found := _BLIND_SET.fullmatch(entry) or _BLIND_POSTED.fullmatch(entry):
            blinds[found[1]] = found[2]
            if found.re is _BLIND_POSTED:
                unposted.pop(found[1], None)
        ends = entry.startswith("-- ending hand")
        if ends and not playing:  # its first rows are missing
            if hand:
                yield hand, unposted
            hand, unposted = [row], {}
        elif playing or (hand and (SHOWS.fullmatch(entry) or " bounty" in entry or entry.startswith(ADDED))):
            hand.append(row)
        playing = playing and not ends
    if hand:
        yield hand, unposted


def _heroes(hands: list[list[Row]], *, same_ids: bool) -> Iterator[str | None]:
    """Whose the cards of `Your hand is` are: a player who ever shows them, or the only one who could."""
    proven: set[str] = set()
    tables, suspects = [], []
    for hand in hands:
        entries = [row.entry for row in hand]
        stacks = next((entry for entry in entries if entry.startswith("Player stacks")), "")
        table = {_id_of(seat["name"]): seat["name"] for seat in SEAT.finditer(stacks)}
        yours = next((entry.removeprefix(YOURS) for entry in entries if entry.startswith(YOURS)), "")
        if yours and table and "?" not in yours:
            for shown in filter(None, map(SHOWS.fullmatch, entries)):
                if set(shown["cards"].split(", ")) <= set(yours.split(", ")):
                    proven.add(_id_of(shown["name"]))
                else:
                    table.pop(_id_of(shown["name"]), None)
            suspects.append(set(table))
        tables.append(table)
    if not proven and same_ids and suspects and len(left := set.intersection(*suspects)) == 1:
        proven = left
    for table in tables:
        seated = proven & table.keys()
        yield table[seated.pop()] if len(seated) == 1 else None


def _id_of(name: str) -> str:
    """A player keeps it under a new nickname."""
    return name.rpartition(" @ ")[2]


def _text(rows: list[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(row[:2] for row in rows)
    return text.getvalue().rstrip()
