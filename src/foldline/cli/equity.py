"""The `equity` command."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import argument, option
from foldline.cli.output import emit
from foldline.cli.progress import progress_meter

commands = Commands()


@commands.add('equity AhKh "QQ+,AK" --board Kd7h2h')
def equity(
    ranges: Annotated[list[str], argument("RANGE...", "Two to nine hands or ranges.")],
    board: shared.Board = "",
    dead: Annotated[str, option("--dead", "CARDS", "Cards that are out of the deck.")] = "",
    accuracy: Annotated[str, option("--accuracy", "RATE", "The 95% error to reach, if sampled.")] = "0.05%",
    seed: shared.Seed = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Each hand's or range's share of the pot at showdown."""
    from foldline.study.cards import equity_report

    with progress_meter("Dealing") as meter:
        report = equity_report.equity(
            *ranges, board=board, dead=dead, accuracy=accuracy, seed=seed, threads=threads, progress=meter
        )
    emit(report, as_json)
