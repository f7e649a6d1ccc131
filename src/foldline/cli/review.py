"""The `review` command."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.inputs import hand_text
from foldline.cli.options import Text, argument, option
from foldline.cli.output import emit
from foldline.cli.progress import progress_meter

commands = Commands()


@commands.add("review hand.txt --from river")
def review(
    line: Annotated[
        Text,
        argument("[LINE]", "A line, a hand history or its file, or - for standard input."),
    ] = None,
    seat: Annotated[
        Text, option("--seat", "POS", "Your seat. [default: the history's, or who is to act]")
    ] = None,
    hand: shared.Hand = None,
    stored: shared.Stored = None,
    db: shared.Db = None,
    hero_range: shared.HeroRange = None,
    villain_range: shared.VillainRange = None,
    from_street: Annotated[
        Text, option("--from", "STREET", "Start here, with the ranges held here. [default: flop]")
    ] = None,
    target: Annotated[
        Text, option("--target", "RATE", "Exploitability. [default: 0.5% flop, 0.2% turn, 0.05% river]")
    ] = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Set each of your decisions in a hand beside the solver's."""
    from foldline.study.reviews import review as study

    text = hand_text(line)
    with progress_meter("Reviewing") as meter:
        result = study.review(
            text,
            seat=seat,
            hand=hand,
            stored=stored,
            db=db,
            hero_range=hero_range,
            villain_range=villain_range,
            from_street=from_street,
            target=target,
            threads=threads,
            progress=meter,
        )
    emit(result, as_json)
