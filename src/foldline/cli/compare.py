"""The `compare` command."""

from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.hand_text import hand_text
from foldline.cli.options import option
from foldline.cli.output import emit, progress_meter
from foldline.render.plots import plot_format

commands = typer.Typer()

Text = str | None


@commands.command()
def compare(
    file: Annotated[Text, typer.Argument(metavar="[FILE]", help="A spot in JSON or TOML.")] = None,
    sizes: shared.Sizes = None,
    line: Annotated[
        Text, option("--line", "LINE", "A line, a hand history or its file, or - for standard input.")
    ] = None,
    stored: Annotated[Text, option("--stored", "KEY", "An imported hand.")] = None,
    db: Annotated[Text, option("--db", "FILE", "The store that holds it.")] = None,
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
    oop_range: Annotated[Text, option("--oop-range", "RANGE", "The range out of position.")] = None,
    ip_range: Annotated[Text, option("--ip-range", "RANGE", "The range in position.")] = None,
    hero_range: shared.HeroRange = None,
    villain_range: shared.VillainRange = None,
    threads: shared.Threads = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Find the EV given up by keeping only one size."""
    from foldline.study import compare as study

    if plot is not None:
        plot_format(plot)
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
