"""How a command is declared, and how its words are read."""

from collections.abc import Callable
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand

from foldline.cli.sheets import PRINT
from foldline.core.errors import FoldlineError, quoted

_Function = TypeVar("_Function", bound=Callable[..., None])


class Commands(typer.Typer):
    def add(self, example: str) -> Callable[[_Function], _Function]:
        """The example's first word is the command's name, and the whole of it ends the command's help."""
        epilog = f"\b\nExample:\nfoldline {example}"  # the mark keeps the line from being wrapped
        return self.command(example.split()[0], cls=_Command, epilog=epilog)


class _Command(TyperCommand):
    allow_extra_args = True  # so that they are refused here, with a fix

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, _with_csv_filled(args))
        if extra and not ctx.resilient_parsing:
            fix = (
                f"Put quotes round text with spaces, and each value after its flag: see {ctx.command_path} -h"
            )
            raise FoldlineError(f"{quoted(extra[0])} is one argument too many.", fix=fix)
        return extra


def _with_csv_filled(words: list[str]) -> list[str]:
    """Typer has no option whose value may be left out."""
    return [
        f"--csv={PRINT}" if word == "--csv" and after.startswith("-") and after != PRINT else word
        for word, after in zip(words, [*words[1:], "--"], strict=False)
    ]
