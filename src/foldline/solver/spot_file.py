"""Spot files: from JSON, TOML or PioSOLVER's tree text to the game to solve, and back."""

import json
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from foldline.core.amounts import format_exact
from foldline.core.cards import Card, Cards, format_cards, parse_board
from foldline.core.documents import parse_document, under, validated
from foldline.core.errors import AmountError, FileError, concerning, printable, quoted
from foldline.core.files import PathLike, read_text, write_text
from foldline.core.messages import Key, Message
from foldline.odds import NO_RAKE, Rake
from foldline.ranges import Range
from foldline.ranges.sources import find_source
from foldline.solver.paths import by_node, parse_path
from foldline.solver.pio_tree import is_pio_tree, read_pio_tree
from foldline.solver.spot import Icm, Lock, Sizes, SizesByStreet, SolverSpot
from foldline.solver.spot_keys import VERSION, LockKeys, SpotKeys, StreetKeys

_COMMENTS = {
    "pot": "In the middle when the street begins, and the effective stack behind.",
    "oop_range": "Out of position acts first. A range is hands, a name, or @file.",
    "chip": "Sizes are rounded to the chip. The smallest bet is bb, or one chip without it.",
    "raise_cap": "The most raises on one street.",
    "ip_was_aggressor": "On the street before, so a first bet by oop is a lead.",
    "allin_threshold": "A wager of at least this share of all-in becomes all-in.",
    "allin_within": "A wager that leaves this many chips or fewer becomes all-in.",
    "bets": "Any size formula: 75%, geo, allin, if(spr < 2, allin, 66%).",
    "raises": "For every raise and re-raise. 3x is three times the bet.",
    "oop": "The sizes of the player out of position.",
    "ip": "The sizes of the player in position.",
    "leads": "In place of oop's bets, when ip made the last wager of the street before.",
    "sizes_at": "In place of the lists above, at these nodes only.",
    "icm": "The prizes still to be won, and the stacks behind: oop, ip, then all others.",
    "rake": "Taken at every end of the hand, folds included.",
}


class Written(NamedTuple):
    """A spot's keys, before their values are checked."""

    document: dict[str, Any]
    warnings: tuple[str, ...]
    folder: Path | None  # where its `@file` ranges are looked for


def is_pasted(source: object) -> bool:
    """Whether this is the text of a spot, and not a file's name."""
    return isinstance(source, str) and ("\n" in source or "#Range0#" in source)


def concerning_file(source: PathLike) -> AbstractContextManager[None]:
    return concerning("" if is_pasted(source) else printable(str(source)))


def read_written(source: PathLike) -> Written:
    """`source` is a file, or pasted text."""
    path = None if is_pasted(source) else Path(source)
    text = str(source) if path is None else read_text(source)
    folder = path.expanduser().parent if path else None
    with concerning_file(source):
        if is_pio_tree(text):
            return Written(*read_pio_tree(text), folder)
        return Written(parse_document(text, path.suffix if path else ""), (), folder)


def read_spot(path: PathLike) -> SolverSpot:
    document, warnings, folder = read_written(path)
    with concerning_file(path):
        return replace(spot_from_document(document, folder), warnings=warnings)


def spot_from_document(document: Mapping[str, Any], folder: Path | None = None) -> SolverSpot:
    """The spot that a file's keys describe. `folder` is where its `@file` ranges are looked for."""
    keys = validated(SpotKeys, document)
    with concerning(Key(("board",))):
        board = parse_board(keys.board)
    if keys.allin_threshold == 0:
        with concerning(Key(("allin_threshold",))):
            raise AmountError("0% would make every wager all-in.", fix="Leave the key out.")
    with under("sizes_at"):
        by_node(keys.sizes_at)  # refuses two names for one node
    with under("rake"):
        rake = Rake.parse(keys.rake.rate, keys.rake.cap) if keys.rake else NO_RAKE
    return SolverSpot(
        board=board,
        pot=keys.pot,
        stack=keys.stack,
        ranges=(
            read_range_key(keys.oop_range, "oop_range", board, folder),
            read_range_key(keys.ip_range, "ip_range", board, folder),
        ),
        sizes=(_sizes(keys, "oop"), _sizes(keys, "ip")),
        leads=_by_street(keys.leads),
        ip_was_aggressor=keys.ip_was_aggressor,
        sizes_at=keys.sizes_at,
        raise_cap=keys.raise_cap,
        allin_threshold=None if keys.allin_threshold is None else Decimal(str(keys.allin_threshold)),
        allin_within=keys.allin_within,
        rake=rake,
        icm=Icm(keys.icm.prizes, keys.icm.stacks) if keys.icm else None,
        chip=keys.chip,
        bb=keys.bb,
        locks=tuple(_lock(lock, number, board, folder) for number, lock in enumerate(keys.locks, 1)),
    )


def to_document(spot: SolverSpot) -> dict[str, Any]:
    """Plain JSON data that reads back as the same spot, and names no other file or range."""
    oop, ip = ({"bets": _listed(sizes.bets), "raises": _listed(sizes.raises)} for sizes in spot.sizes)
    rake = {"rate": f"{format_exact(spot.rake.rate * 100)}%", "cap": _number(spot.rake.cap)}
    return _given(
        {
            "version": oldest_version(spot),
            "board": format_cards(spot.board),
            "pot": _number(spot.pot),
            "stack": _number(spot.stack),
            "oop_range": spot.ranges[0].text_on(spot.board),
            "ip_range": spot.ranges[1].text_on(spot.board),
            "chip": _number(spot.chip),
            "bb": _number(spot.bb),
            "raise_cap": spot.raise_cap,
            "ip_was_aggressor": spot.ip_was_aggressor or None,
            "allin_threshold": None if spot.allin_threshold is None else float(spot.allin_threshold),
            "allin_within": _number(spot.allin_within),
            **(oop if oop == ip else {"oop": oop, "ip": ip}),
            "leads": _listed(spot.leads) or None,
            "sizes_at": _listed(spot.sizes_at) or None,
            "rake": None if spot.rake == NO_RAKE else _given(rake),
            "icm": spot.icm
            and {name: list(map(_number, amounts)) for name, amounts in vars(spot.icm).items()},
            "locks": [_lock_document(lock, spot.board) for lock in spot.locks] or None,
        }
    )


def oldest_version(spot: SolverSpot) -> int:
    """The oldest format that can say all of it."""
    return VERSION if spot.icm or spot.allin_within or any(lock.at_least for lock in spot.locks) else 1


def write_spot(spot: SolverSpot, path: PathLike) -> None:
    """Write TOML with comments, or JSON, as the extension says."""
    suffix, document = Path(path).suffix.lower(), to_document(spot)
    if suffix not in (".toml", ".json"):
        cause = f"Cannot write the spot to {quoted(str(path))}: a spot file is TOML or JSON."
        raise FileError(cause, fix="End the name with .toml or .json.")
    write_text(path, _toml(document) if suffix == ".toml" else json.dumps(document, indent=2) + "\n")


def _toml(document: Mapping[str, Any]) -> str:
    import tomlkit

    text = "# A spot for `foldline solve`. Add --dry-run to see how much memory it needs.\n"
    for key, value in document.items():
        comment = f"\n# {_COMMENTS[key]}\n" if key in _COMMENTS else "\n" * (key == "locks")
        text += comment + tomlkit.dumps({key: value})
    return text


def read_range_key(text: str, key: str, board: Cards, folder: Path | None) -> Range:
    hands, ampersand, classes = text.partition("&")
    with concerning(Key((key,))):
        name = hands.strip()[1:].strip().strip('"')
        if folder and hands.lstrip().startswith("@") and name and not name.startswith("~"):
            # The file's text goes in, not its path, as a folder's name may have an & in it.
            source = find_source("@" + str(folder / name.replace("\\", "/")))
            assert source is not None
            with concerning(source.place):
                return Range(source.text + ampersand + classes, board)
        return Range(text, board)


def _by_street(keys: StreetKeys | None) -> SizesByStreet:
    return keys.by_street if keys else {}


def _sizes(keys: SpotKeys, player: str) -> Sizes:
    tables = []
    for kind in ("bets", "raises"):
        shared = getattr(keys, kind)
        inside = _by_street(getattr(shared, player, None))
        beside = _by_street(getattr(getattr(keys, player), kind, None))
        for street in inside.keys() & beside.keys():
            one, other = Key((kind, player, str(street))), Key((player, kind, str(street)))
            with under(*other.path):
                raise FileError(Message(one, " and ", other, " are the same list."), fix="Keep one of them.")
        tables.append({**_by_street(shared), **inside, **beside})
    return Sizes(*tables)


def _lock(keys: LockKeys, number: int, board: Cards, folder: Path | None) -> Lock:
    with under("locks", number - 1), concerning(f"lock {number}"):
        frequencies = keys.strategy or keys.total or keys.at_least
        if keys.at_least and (keys.strategy or keys.total or keys.hands):
            raise FileError("at_least is for the whole range, and goes with no other key but node.")
        if not frequencies or (keys.strategy and keys.total):
            fix = "strategy holds every hand to its frequencies, and total holds the range as a whole."
            raise FileError("A lock needs either strategy or total.", fix=fix)
        hands = None
        if keys.hands is not None:
            cards = _board_at(keys.node, board)
            hands = read_range_key(keys.hands, "hands", cards, folder)
            with under("hands"):
                hands.require_hands("hands", cards)
    return Lock(keys.node, frequencies, total=bool(keys.total), hands=hands, at_least=bool(keys.at_least))


def _board_at(path: str, board: Cards) -> Cards:
    """A lock's classes, such as `top pair`, are those on the board at its node."""
    return parse_board((*board, *(step for step in parse_path(path) if isinstance(step, Card))))


def _lock_document(lock: Lock, board: Cards) -> dict[str, Any]:
    hands = None if lock.hands is None else lock.hands.text_on(_board_at(lock.node, board))
    kind = "at_least" if lock.at_least else "total" if lock.total else "strategy"
    return _given({"node": lock.node, "hands": hands, kind: dict(lock.frequencies)})


def _listed(table: Mapping[Any, tuple[object, ...]]) -> dict[str, list[str]]:
    return {str(key): list(map(str, sizes)) for key, sizes in table.items()}


def _number(amount: Decimal | None) -> int | float | str | None:
    """A number where JSON keeps it exact, and text where it would not."""
    if amount is None or amount == int(amount):
        return None if amount is None else int(amount)
    return float(amount) if Decimal(str(float(amount))) == amount else format_exact(amount)


def _given(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


@cache
def warm_up_reading() -> None:
    """Build the validator and the formula parser. As fixed tables, they are no part of a solve's time."""
    spot_from_document(
        {"board": "2c3c4c", "pot": 1, "stack": 1, "oop_range": "AA", "ip_range": "KK", "bets": "x1"}
    )
