"""What an option is, and the options that several commands share.

Values stay text: the library reads them, names any mistake, and holds the defaults.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal

DEFAULT_REQUEST_SECONDS = 120
MAX_REQUEST_SECONDS = 3600


@dataclass(frozen=True)
class Option:
    name: str  # of the function's argument, which is how errors and advice refer to it
    label: str  # on a page
    metavar: str  # empty for a switch
    help: str
    _: KW_ONLY
    kind: type = str  # or int, list (it may be repeated) or dict (a file's keys)
    default: str = ""  # in words, for the help
    required: bool = False
    positional: bool = False
    word: str = ""  # what is typed for it, where that is not its name
    alias: str = ""  # another key in a request
    only: Literal["", "terminal", "request"] = ""  # what names or changes a file is for the terminal only
    reads: Literal["", "text", "paths"] = (
        ""  # a terminal reads the file that it names, or expands its * and ?
    )
    in_request: Mapping[str, Any] = field(default_factory=dict)  # the fields that differ there

    @property
    def key(self) -> str:
        return self.word or self.name

    @property
    def flag(self) -> str:
        return f"--{self.key.replace('_', '-')}"

    @property
    def is_switch(self) -> bool:
        return not self.metavar


_LINE = "such as '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x'"
_SHARED = (
    # A wager
    Option(
        "sizes",
        "Sizes",
        "FORMULA",
        "A size, such as 75%, x1 or 3x. Repeat for more.",
        kind=list,
        word="size",
        alias="sizes",
        in_request={"help": "A size formula such as 75% or 3x, or a list of them."},
    ),
    Option("pot", "Pot", "AMOUNT", "The pot, without the two players' bets on this street.", default="1"),
    Option(
        "facing", "Their bet", "AMOUNT", "The opponent's total on this street, or a pot share.", required=True
    ),
    Option("invested", "You have in", "AMOUNT", "Your total on this street.", default="0"),
    Option("villain_invested", "They had in", "AMOUNT", "What they had in before this wager.", default="0"),
    Option("stack", "Stack behind", "AMOUNT", "The effective chips behind you."),
    Option("bb", "Big blind", "AMOUNT", "The big blind."),
    Option("rake", "Rake", "RATE", "The share of the pot that the house takes."),
    Option("rake_cap", "Rake cap", "AMOUNT", "The most that the house takes."),
    Option("street", "Street", "STREET", "preflop, flop, turn or river."),
    Option("opponents", "Opponents", "N", "How many players must fold.", kind=int, default="1"),
    Option("equity", "Equity when called", "RATE", "Your equity when called."),
    Option("folds", "They fold", "RATE", "How often each opponent folds."),
    Option("bluffs", "Their share of bluffs", "RATE", "The share of their range that bluffs."),
    Option("betbox", "Bet box", "AMOUNT", "The amount in the bet box."),
    Option("explain", "Show the sums", "", "Show the sums, with your numbers in them."),
    # A tournament
    Option("prizes", "Prizes", "AMOUNTS", "The prizes still to be won, such as 50/30/20."),
    Option("others", "Other stacks", "AMOUNTS", "The stacks that are not in this hand, such as 12000/8000."),
    Option("stacks", "Stacks behind", "AMOUNTS", "With prizes: yours, theirs, then the rest, as 5k/3k/2k."),
    # Cards
    Option("hand", "Your hand", "CARDS", "Your two cards, such as Kh4h."),
    Option("board", "Board", "CARDS", "The board, such as Kh7h2c."),
    Option("range", "Range", "RANGE", "Your range.", alias="text"),
    Option("vs", "Their range", "RANGE", "The opponent's range."),
    Option(
        "calls", "They call with", "RANGE", "The hands that call your wager, or classes such as top pair+."
    ),
    Option("hero_range", "Your range", "RANGE", "Your range."),
    Option("villain_range", "Their range", "RANGE", "The opponent's range."),
    Option("oop_range", "OOP range", "RANGE", "The range out of position."),
    Option("ip_range", "IP range", "RANGE", "The range in position."),
    # A hand
    Option(
        "line",
        "Line",
        "LINE",
        "A line, a hand history or its file, or - for standard input.",
        reads="text",
        in_request={"help": f"A line, {_LINE}, or the text of a hand history."},
    ),
    Option(
        "spot",
        "Spot",
        "FILE",
        "A spot in JSON, TOML or PioSOLVER's tree text.",
        in_request={
            "kind": dict,
            "help": "The keys of a spot file, or PioSOLVER's tree text, in place of a line.",
        },
    ),
    Option("stored", "Stored hand", "KEY", "An imported hand, by the key that a report shows."),
    Option("row", "Report row", "ID", "Take the read from this row of a report."),
    Option("db", "Store", "FILE", "The store of hands.", default="in your data folder", only="terminal"),
    Option(
        "paths",
        "Files",
        "PATH",
        "Files, folders or zip archives, or - for standard input.",
        kind=list,
        positional=True,
        only="terminal",
        reads="paths",
    ),
    Option(
        "encoding",
        "Encoding",
        "NAME",
        "A history's encoding, such as cp1251, if names come out wrong.",
        only="terminal",
    ),
    # Solving
    Option("tree", "Tree", "NAME", "A line's sizes: small, standard or large."),
    Option("from_street", "Start from", "STREET", "Solve from the start of this street.", word="from"),
    Option(
        "narrow",
        "Ranges by",
        "solve|mdf",
        "How a range that is not typed is worked out. mdf takes the named ranges, cut at each call.",
        default="solve",
    ),
    Option("node", "Node", "PATH", "Show this node, such as 'x, b5, c | 7h x'."),
    Option("quick", "A flop", "", "Solve a flop with simplified rivers: far faster, at a small cost."),
    Option("exact", "A flop", "", "Solve the flop and turn exactly, which is far slower."),
    Option("target", "Target", "RATE", "Stop at this exploitability, of the pot."),
    Option(
        "time_limit",
        "Time limit",
        "TIME",
        "Stop after this long, such as 90s or 5m.",
        word="time",
        in_request={"default": f"{DEFAULT_REQUEST_SECONDS} seconds, and the most is {MAX_REQUEST_SECONDS}"},
    ),
    Option("compress", "Storage", "", "Use 16 bits, for half the memory."),
    Option("solution", "Solution", "FILE", "Take both ranges from this saved solve.", only="terminal"),
    Option("out", "Save", "FILE", "Save the solution.", only="terminal"),
    # Running, and the output
    Option("seed", "Seed", "N", "Makes what is random repeatable.", kind=int),
    Option("threads", "Threads", "N", "Threads to use.", kind=int, default="all cores"),
    Option(
        "memory",
        "Memory",
        "SIZE",
        "Refuse work that needs more than this, such as 12GB.",
        default="what is free",
        only="terminal",
    ),
    Option("csv", "CSV", "[FILE]", "Print CSV, or save it to a file.", only="terminal"),
    Option("plot", "Plot", "FILE", "Also draw it, as PNG or SVG.", only="terminal"),
    Option("json", "JSON", "", "Print one JSON document.", only="terminal"),
)
OPTIONS = {option.name: option for option in _SHARED}


def shared(names: str) -> list[Option]:
    return [OPTIONS[name] for name in names.split()]


def adapted(name: str, **changes: Any) -> Option:
    """A shared option as one command has it."""
    return replace(OPTIONS[name], **changes)
