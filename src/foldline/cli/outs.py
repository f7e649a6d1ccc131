"""The `outs` command."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import argument, option
from foldline.cli.output import emit

commands = Commands()


@commands.add('outs 7h6h --board Kh9h2c --vs "AK,KQ,99"')
def outs(
    hand: Annotated[str, argument("HAND", "Your two cards, such as 7h6h.")],
    board: Annotated[str, option("--board", "CARDS", "A flop or a turn, such as Kh9h2c.")],
    vs: Annotated[str, option("--vs", "RANGE", "The opponent's range.")],
    threads: shared.Threads = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Every next card against a range: clean, dirty, dead or blank."""
    from foldline.study.cards.outs import outs as count_outs

    emit(count_outs(hand, board=board, vs=vs, threads=threads), as_json, plot)
