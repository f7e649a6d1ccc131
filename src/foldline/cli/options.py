"""Options that several commands share. They stay text: the library reads them, and names any mistake."""

from typing import Annotated, Any

import typer


def option(flag: str, metavar: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=meaning)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Threads = Annotated[int | None, option("--threads", "N", "Threads to use. [default: all cores]")]
Seed = Annotated[int | None, option("--seed", "N", "Makes what is random repeatable.")]
Plot = Annotated[str | None, option("--plot", "FILE", "Also draw it, as PNG or SVG.")]
Board = Annotated[str, option("--board", "CARDS", "The board, such as Kh7h2c.")]
Hand = Annotated[str | None, option("--hand", "CARDS", "Your two cards, such as Kh4h.")]
Sizes = Annotated[
    list[str] | None, option("--size", "FORMULA", "A size, such as 75%, x1 or 3x. Repeat for more.")
]
Calls = Annotated[str | None, option("--calls", "RANGE", "The hands that call your wager.")]
Folds = Annotated[str | None, option("--folds", "RATE", "How often each opponent folds.")]
HeroRange = Annotated[str | None, option("--hero-range", "RANGE", "Your range.")]
VillainRange = Annotated[str | None, option("--villain-range", "RANGE", "The opponent's range.")]
Pot = Annotated[str, option("--pot", "AMOUNT", "The pot, without the two players' bets on this street.")]
Facing = Annotated[str, option("--facing", "AMOUNT", "The opponent's total on this street, or a pot share.")]
Invested = Annotated[str, option("--invested", "AMOUNT", "Your total on this street.")]
VillainInvested = Annotated[
    str, option("--villain-invested", "AMOUNT", "What they had in before this wager.")
]
Stack = Annotated[str | None, option("--stack", "AMOUNT", "The effective chips behind you.")]
Bb = Annotated[str | None, option("--bb", "AMOUNT", "The big blind.")]
RakeRate = Annotated[str | None, option("--rake", "RATE", "The share of the pot that the house takes.")]
RakeCap = Annotated[str | None, option("--rake-cap", "AMOUNT", "The most that the house takes.")]
