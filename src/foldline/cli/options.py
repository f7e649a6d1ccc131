"""Options that several commands share. They stay text: the library reads them, and names any mistake."""

from typing import Annotated, Any, TypeAlias

import typer

from foldline.render.plots import plot_format

Text: TypeAlias = str | None


def option(flag: str, metavar: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=meaning)


def switch(flag: str, meaning: str) -> Any:
    return typer.Option(flag, help=meaning)


def argument(metavar: str, meaning: str) -> Any:
    return typer.Argument(metavar=metavar, help=meaning)


def _drawable(plot: Text) -> Text:
    """A bad name is refused before the work, not after it."""
    if plot is not None:
        plot_format(plot)
    return plot


Json = Annotated[bool, switch("--json", "Print one JSON document.")]
Threads = Annotated[int | None, option("--threads", "N", "Threads to use. [default: all cores]")]
Seed = Annotated[int | None, option("--seed", "N", "Makes what is random repeatable.")]
Plot = Annotated[
    Text, typer.Option("--plot", metavar="FILE", help="Also draw it, as PNG or SVG.", callback=_drawable)
]
Db = Annotated[Text, option("--db", "FILE", "The store of hands. [default: in your data folder]")]

Board = Annotated[str, option("--board", "CARDS", "The board, such as Kh7h2c.")]
Hand = Annotated[Text, option("--hand", "CARDS", "Your two cards, such as Kh4h.")]
Calls = Annotated[Text, option("--calls", "RANGE", "The hands that call your wager.")]
Folds = Annotated[Text, option("--folds", "RATE", "How often each opponent folds.")]
HeroRange = Annotated[Text, option("--hero-range", "RANGE", "Your range.")]
VillainRange = Annotated[Text, option("--villain-range", "RANGE", "The opponent's range.")]

Sizes = Annotated[
    list[str] | None, option("--size", "FORMULA", "A size, such as 75%, x1 or 3x. Repeat for more.")
]
Pot = Annotated[str, option("--pot", "AMOUNT", "The pot, without the two players' bets on this street.")]
Facing = Annotated[str, option("--facing", "AMOUNT", "The opponent's total on this street, or a pot share.")]
Invested = Annotated[str, option("--invested", "AMOUNT", "Your total on this street.")]
VillainInvested = Annotated[
    str, option("--villain-invested", "AMOUNT", "What they had in before this wager.")
]
Stack = Annotated[Text, option("--stack", "AMOUNT", "The effective chips behind you.")]
Bb = Annotated[Text, option("--bb", "AMOUNT", "The big blind.")]
Betbox = Annotated[Text, option("--betbox", "AMOUNT", "The amount in the bet box.")]
RakeRate = Annotated[Text, option("--rake", "RATE", "The share of the pot that the house takes.")]
RakeCap = Annotated[Text, option("--rake-cap", "AMOUNT", "The most that the house takes.")]

SpotFile = Annotated[Text, argument("[FILE]", "A spot in JSON or TOML.")]
PlayedHand = Annotated[
    Text, option("--line", "LINE", "A line, a hand history or its file, or - for standard input.")
]
Stored = Annotated[Text, option("--stored", "KEY", "An imported hand, by the key that a report shows.")]
OopRange = Annotated[Text, option("--oop-range", "RANGE", "The range out of position.")]
IpRange = Annotated[Text, option("--ip-range", "RANGE", "The range in position.")]
Compress = Annotated[bool, switch("--compress", "Use 16 bits, for half the memory.")]
