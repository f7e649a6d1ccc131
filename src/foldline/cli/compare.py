"""The `compare` command."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.inputs import hand_text
from foldline.cli.options import Text, option
from foldline.cli.output import emit
from foldline.cli.progress import progress_meter

commands = Commands()


@commands.add("compare spot.toml --size 33% --size 75% --size 150%")
def compare(
    file: shared.SpotFile = None,
    sizes: shared.Sizes = None,
    line: shared.PlayedHand = None,
    stored: shared.Stored = None,
    db: shared.Db = None,
    node: Annotated[Text, option("--node", "PATH", "Compare at this node, such as 'x, b5'.")] = None,
    target: Annotated[
        Text,
        option(
            "--target", "RATE", "Each solve's exploitability. [default: 0.3% flop, 0.1% turn, 0.02% river]"
        ),
    ] = None,
    tree: Annotated[
        Text,
        option("--tree", "NAME", "The other sizes: small, standard or large. [default: small on a flop]"),
    ] = None,
    from_street: Annotated[
        Text, option("--from", "STREET", "Solve from the start of this street. [default: the node's]")
    ] = None,
    oop_range: shared.OopRange = None,
    ip_range: shared.IpRange = None,
    hero_range: shared.HeroRange = None,
    villain_range: shared.VillainRange = None,
    threads: shared.Threads = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Find the EV given up by keeping only one size."""
    from foldline.study.solving import compare as study

    with progress_meter("Comparing") as meter:
        result = study.compare(
            file,
            sizes or (),
            line=hand_text(line),
            stored=stored,
            db=db,
            node=node,
            target=target,
            tree=tree,
            from_street=from_street,
            oop_range=oop_range,
            ip_range=ip_range,
            hero_range=hero_range,
            villain_range=villain_range,
            threads=threads,
            progress=meter,
        )
    emit(result, as_json, plot)
