"""Every argument that the API knows, by the name of its flag. None of them is a path."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from foldline.core.errors import did_you_mean, quoted
from foldline.web.api.body import FLAG, OBJECT, TEXT, TEXTS, WHOLE, Kind, ShapeError

DEFAULT_SOLVE_SECONDS = 120
MAX_SOLVE_SECONDS = 3600

_ON_THE_SERVER = {
    *("out", "plot", "db", "solution", "file", "path", "paths"),
    *("save", "save_spot", "small", "force", "delete", "init"),
}


@dataclass(frozen=True)
class Argument:
    meaning: str
    kind: Kind = TEXT
    parameter: str = ""  # the function's name for it, where that differs
    alias: str = ""


ARGUMENTS = {
    "accuracy": Argument("The 95% error to reach, if sampled."),
    "bb": Argument("The big blind."),
    "betbox": Argument("The amount in the bet box."),
    "bluffs": Argument("The share of their range that bluffs."),
    "board": Argument("The board, such as Kh7h2c."),
    "calls": Argument("The hands that call your wager."),
    "compress": Argument("Use 16 bits, for half the memory.", FLAG),
    "dead": Argument("Cards that are out of the deck."),
    "dialect": Argument("Write it for pio, pio-weights, gto+, flopzilla, gto-wizard or equilab."),
    "dry_run": Argument("Only give the nodes and the memory.", FLAG),
    "equity": Argument("Your equity if the wager is called, such as 30%."),
    "explain": Argument("Give the sums, with your numbers in them.", FLAG),
    "export": Argument("oop or ip: give this range at the node, as PioSOLVER text."),
    "facing": Argument("The opponent's total on this street, or a pot share."),
    "folds": Argument("How often each opponent folds."),
    "from": Argument("The street at whose start the ranges are held.", parameter="from_street"),
    "hand": Argument("Your two cards, such as Kh4h."),
    "hero_range": Argument("Your range."),
    "invested": Argument("Your total on this street."),
    "ip_range": Argument("The range in position."),
    "iterations": Argument("Stop after this many.", WHOLE),
    "line": Argument("A hand in progress, such as '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x'."),
    "memory": Argument("Refuse a tree over this, such as 4GB."),
    "node": Argument("Give this node, such as 'x, b5, c | 7h x'."),
    "oop_range": Argument("The range out of position."),
    "opponents": Argument("How many players must fold.", WHOLE),
    "outs": Argument("The cards that make your hand the best.", WHOLE),
    "pot": Argument("The pot, without the two players' bets on this street. The default is 1."),
    "profile": Argument(
        "A profile's TOML text, or the name of a shipped one: cash or tournament.", alias="text"
    ),
    "rake": Argument("The share of the pot that the house takes."),
    "rake_cap": Argument("The most that the house takes."),
    "range": Argument("A range or its name, such as '22+,AJs+,KQo:0.5' or btn-open.", alias="text"),
    "ranges": Argument("Two to nine hands or ranges.", TEXTS),
    "read": Argument("What you know of the opponent, such as 'folds 60% to this bet'."),
    "row": Argument("The id of a report's row, from your store, in place of a typed read."),
    "sample": Argument("The times that a typed read rests on.", WHOLE),
    "seat": Argument("Your seat, such as BB."),
    "seed": Argument("Makes what is random repeatable.", WHOLE),
    "size": Argument("A size formula such as 75% or 3x, or a list of them.", TEXTS, "sizes", alias="sizes"),
    "spot": Argument("The keys of a spot file, in place of a line.", OBJECT),
    "stack": Argument("The effective chips behind you."),
    "stored": Argument("The key of a hand in your store, in place of a line."),
    "street": Argument("preflop, flop, turn or river."),
    "streets": Argument("Streets left to bet, this one included.", WHOLE),
    "target": Argument("Stop at this exploitability, of the pot, such as 0.3%."),
    "text": Argument("The text itself: of the panel, or of the hand histories."),
    "threads": Argument("Threads to use. The default is all cores.", WHOLE),
    "time": Argument(
        f"Stop after this long, such as 90s or 5m. The default is {DEFAULT_SOLVE_SECONDS} seconds,"
        f" and the most is {MAX_SOLVE_SECONDS}.",
        parameter="time_limit",
    ),
    "tree": Argument("A line's sizes: small, standard or large."),
    "villain_equity": Argument("Find the smallest raise that denies this equity."),
    "villain_invested": Argument("What they had in before this wager."),
    "villain_range": Argument("The opponent's range."),
    "vs": Argument("The opponent's range."),
}


def read_arguments(document: Mapping[str, Any], required: list[str], optional: list[str]) -> dict[str, Any]:
    """The values by the function's names for them. A null is an argument left out."""
    names = [*required, *optional]
    spellings = {ARGUMENTS[name].alias: name for name in names if ARGUMENTS[name].alias}
    spellings |= {name: name for name in names}
    given: dict[str, Any] = {}
    for key, value in document.items():
        if (name := spellings.get(key.replace("-", "_"))) is None:
            raise _unknown(key, names)
        if name in given:
            raise ShapeError(f"{name} is given twice, once as {quoted(key)}.", fix="Give it once.")
        if value is not None:
            given[name] = ARGUMENTS[name].kind.read(value)
            if given[name] is None:
                raise ShapeError(f"{key} must be {ARGUMENTS[name].kind.words}.", fix=ARGUMENTS[name].meaning)
    for name in required:
        if name not in given:
            raise ShapeError(f"{name} is missing.", fix=ARGUMENTS[name].meaning)
    return {ARGUMENTS[name].parameter or name: value for name, value in given.items()}


def _unknown(key: str, names: list[str]) -> ShapeError:
    known = f"This command takes {', '.join(names)}."
    if key.replace("-", "_") in _ON_THE_SERVER:
        return ShapeError(f"{key} is for the command line: no request may name or change a file.", fix=known)
    return ShapeError(f"{quoted(key)} is not an argument.", fix=f"{did_you_mean(key, names)} {known}".strip())
