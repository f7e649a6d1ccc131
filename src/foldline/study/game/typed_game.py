"""A game as a field of text for each of its parts, and back."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from foldline.core.cards import Street, parse_board
from foldline.core.documents import parse_document
from foldline.core.errors import FileError, FoldlineError, about_field, concerning
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.spot_file import spot_from_document, to_document
from foldline.study.game.game import Request, resolve
from foldline.study.game.solver import Solver
from foldline.study.game.street_game import Game
from foldline.study.line_building import split_sizes

STREETS = (Street.FLOP, Street.TURN, Street.RIVER)
RANGES = ("oop_range", "ip_range")
LISTS = {
    "oop_bets": "OOP bets",
    "ip_bets": "IP bets",
    "oop_raises": "OOP raises",
    "ip_raises": "IP raises",
    "oop_leads": "OOP leads",
}
_PLAIN = ("board", "pot", "stack", *RANGES)
TYPED = (*_PLAIN, "more", "pasted", *(f"{name}_{street}" for street in STREETS for name in LISTS))
USUAL_TREE = "small"

_NO_LEAD = "none"  # an empty box leaves a lead the same sizes as any other bet


def solve_options(question: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "compress": question["compress"] == "yes",
        "quick": question["quick"],
        "target": question["target"],
    }


def read_game(values: Mapping[str, Any], solver: Solver | None = None) -> Game:
    """Only a `solver` solves for a range that is not typed. Without one it is cut to MDF, which is quick."""
    locks = {"locks": read_locks(values["locks"])}
    if values["setup"] == "custom":
        return _by_board(values, locks)
    game = _pasted(values["pasted"]) if values["setup"] == "pasted" else _by_line(values, solver)
    own = spot_from_document(to_document(game.spot) | locks).locks if locks["locks"] else ()
    theirs = (lock for lock in game.spot.locks if all(lock.node != other.node for other in own))
    return replace(game, spot=replace(game.spot, locks=(*own, *theirs)))


def _by_line(values: Mapping[str, Any], solver: Solver | None) -> Game:
    given = {name: values[name] for name in ("line", "from_street", "tree", *RANGES)}
    request = Request(
        narrow=values["narrow"] if solver else "mdf", force_rare=values["compress"] != "yes", **given
    )
    return resolve(request, solver)


def read_locks(text: str) -> list[dict[str, Any]]:
    with concerning("The locks", argument="locks"):
        locks = parse_document(text or "{}", ".json").get("locks", [])
        if not isinstance(locks, list) or not all(isinstance(lock, dict) for lock in locks):
            raise FileError("They cannot be read.")
    return locks


def write_locks(locks: list[dict[str, Any]]) -> str:
    return json.dumps({"locks": locks}, default=float) if locks else ""


def fields_of(spot: SolverSpot) -> dict[str, str]:
    """The text that reads back as this spot."""
    document = to_document(spot)
    fields = {"setup": "custom", "locks": write_locks(document.pop("locks", []))}
    fields |= {name: str(document.pop(name)) for name in _PLAIN}
    for street in STREETS:
        for player, sizes in zip(PLAYERS, spot.sizes, strict=True):
            fields[f"{player}_bets_{street}"] = ", ".join(map(str, sizes.bets.get(street, ())))
            fields[f"{player}_raises_{street}"] = ", ".join(map(str, sizes.raises.get(street, ())))
        leads = spot.leads.get(street)
        fields[f"oop_leads_{street}"] = "" if leads is None else ", ".join(map(str, leads)) or _NO_LEAD
    listed = ("version", "bets", "raises", "leads", *PLAYERS)
    return fields | {"more": json.dumps({key: value for key, value in document.items() if key not in listed})}


def _pasted(text: str) -> Game:
    try:
        if not text:
            raise FileError("Paste PioSOLVER's tree text, or a spot in JSON or TOML.")
        return resolve(Request(spot=f"{text}\n"))  # the new line keeps it from naming a file
    except FoldlineError as error:
        error.argument, error.key = "pasted", ()
        raise


def _sizes(values: Mapping[str, Any], name: str) -> list[str]:
    with about_field(name):
        return split_sizes(values[name])


def _by_board(values: Mapping[str, Any], locks: Mapping[str, Any]) -> Game:
    with about_field("more"):
        more = parse_document(values["more"]) if values["more"] else {}
    with about_field("board"):
        streets = [street for street in STREETS if street >= Street.of(parse_board(values["board"]))]
    document: dict[str, Any] = {name: values[name] for name in _PLAIN}
    for player in PLAYERS:
        document[player] = {
            kind: {str(street): _sizes(values, f"{player}_{kind}_{street}") for street in streets}
            for kind in ("bets", "raises")
        }
    leads = {str(street): values[f"oop_leads_{street}"] for street in streets}
    document["leads"] = {
        street: [] if text.lower() == _NO_LEAD else _sizes(values, f"oop_leads_{street}")
        for street, text in leads.items()
        if text
    }
    if twice := document.keys() & more.keys() or {"bets", "raises", "locks"} & more.keys():
        raise FileError(f"{min(twice)} has its own place on this page.", fix="Set it there.", argument="more")
    try:
        return resolve(Request(spot={**more, **document, **locks}))
    except FoldlineError as error:
        if error.key and error.key[0] not in (*document, *locks):
            error.argument = "more"
        raise
