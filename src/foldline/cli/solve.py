"""The `solve` command."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.interrupts import stop_on_interrupt
from foldline.cli.options import Text, argument, option, switch
from foldline.cli.output import emit
from foldline.cli.progress import progress_meter
from foldline.cli.streams import warn

commands = Commands()


@commands.add('solve --line "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2, c | 9s"')
def solve(
    file: Annotated[Text, argument("[FILE]", "A spot in JSON or TOML, or a saved solution.")] = None,
    line: Annotated[Text, option("--line", "LINE", "Solve this line, in place of a file.")] = None,
    tree: Annotated[
        Text, option("--tree", "NAME", "A line's sizes: small, standard or large. [default: standard]")
    ] = None,
    from_street: Annotated[
        Text, option("--from", "STREET", "Solve a line from the start of this street. [default: its last]")
    ] = None,
    oop_range: shared.OopRange = None,
    ip_range: shared.IpRange = None,
    hero_range: shared.HeroRange = None,
    villain_range: shared.VillainRange = None,
    target: Annotated[
        Text, option("--target", "RATE", "Stop at this exploitability, of the pot. [default: 0.3%]")
    ] = None,
    iterations: Annotated[
        int | None, option("--iterations", "N", "Stop after this many. [default: 10000]")
    ] = None,
    time_limit: Annotated[Text, option("--time", "TIME", "Stop after this long, such as 90s or 5m.")] = None,
    threads: shared.Threads = None,
    compress: shared.Compress = False,
    memory: Annotated[Text, option("--memory", "SIZE", "Refuse a tree over this, such as 4GB.")] = None,
    dry_run: Annotated[bool, switch("--dry-run", "Only give the nodes and the memory.")] = False,
    out: Annotated[Text, option("--out", "FILE", "Save the solution.")] = None,
    small: Annotated[bool, switch("--small", "Save it without the rivers.")] = False,
    node: Annotated[Text, option("--node", "PATH", "Show this node, such as 'x, b5, c | 7h x'.")] = None,
    export: Annotated[
        Text, option("--export", "oop|ip", "Print only this range at the node, as PioSOLVER text.")
    ] = None,
    save_spot: Annotated[Text, option("--save-spot", "FILE", "Write the spot, as TOML or JSON.")] = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Solve a heads-up flop, turn or river, or read a saved solution."""
    from foldline.study.solving import solve as study

    with stop_on_interrupt() as stop, progress_meter("Solving") as meter:
        result = study.solve(
            file,
            line=line,
            tree=tree,
            from_street=from_street,
            oop_range=oop_range,
            ip_range=ip_range,
            hero_range=hero_range,
            villain_range=villain_range,
            target=target,
            iterations=iterations,
            time_limit=time_limit,
            threads=threads,
            compress=compress,
            memory=memory,
            dry_run=dry_run,
            out=out,
            small=small,
            node=node,
            export=export,
            save_spot=save_spot,
            progress=meter,
            stop=stop,
        )
    if isinstance(result, study.SolveReport) and result.range is not None and not (as_json or plot):
        print(result.range)
        warn(result.warnings)
    else:
        emit(result, as_json, plot)
