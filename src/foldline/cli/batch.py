"""The `batch` command."""

from pathlib import Path
from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.exits import FAILED, INTERRUPTED
from foldline.cli.options import Text, argument, option
from foldline.cli.output import draw, emit
from foldline.cli.progress import progress_meter
from foldline.cli.sheets import PRINT, Csv, check_csv, write_csv
from foldline.cli.streams import tell, warn
from foldline.core.errors import FileError, FoldlineError

commands = Commands()


@commands.add("batch spot.toml --flops 25 --out btn-bb")
def batch(
    file: Annotated[str, argument("FILE|DIR", "A spot in JSON or TOML, or a batch's folder to read.")],
    flops: Annotated[
        Text, option("--flops", "N|all|LIST", "A weighted subset, every flop, or a list: Ks7d2c,Jh8h4h.")
    ] = None,
    out: Annotated[Text, option("--out", "DIR", "Keep each flop here, and reuse those it has.")] = None,
    scheduler: Annotated[Text, option("--scheduler", "ADDRESS", "Solve on this Dask cluster.")] = None,
    target: Annotated[
        Text, option("--target", "RATE", "Each flop's exploitability, of the pot. [default: 0.3%]")
    ] = None,
    threads: shared.Threads = None,
    compress: shared.Compress = False,
    csv: Csv = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Solve one spot on many flops, and report by flop and texture."""
    from foldline.render.views.flop_report import spreadsheet
    from foldline.study.batches import batch as study
    from foldline.study.batches.flop_report import read_batch

    check_csv(csv, as_json)
    if Path(file).expanduser().is_dir():
        if compress or any(given is not None for given in (flops, out, scheduler, target, threads)):
            fix = "Give the folder alone to read it, or the spot's file to solve."
            raise FoldlineError("That is a folder, so there is nothing to solve.", fix=fix)
        report = read_batch(file)
        _remember(file)
    elif flops is None or out is None:
        fix = "Give both, such as --flops 25 --out reports/btn-bb, or name a batch's folder to read it."
        raise FoldlineError("A batch needs --flops and --out.", fix=fix)
    else:
        try:
            with progress_meter("Solving") as meter:
                report = study.batch(
                    file,
                    flops,
                    out,
                    target=target,
                    scheduler=scheduler,
                    threads=threads,
                    compress=compress,
                    progress=meter,
                )
        except KeyboardInterrupt:
            tell("\nStopped. Finished flops are kept: the same command does the rest.")
            raise typer.Exit(INTERRUPTED) from None
        finally:
            _remember(out)
    draw(report, plot, empty=not report.flops)
    if csv is not None:
        write_csv(spreadsheet(report), csv, report.warnings)
    if csv != PRINT:
        emit(report, as_json)
    if not report.flops:
        tell("Error: No flop has a result.")
        raise typer.Exit(FAILED)


def _remember(folder: str) -> None:
    """The report matters more than its place in the web app's list."""
    from foldline.study.batches.known_batches import remember_batch

    try:
        remember_batch(folder)
    except FileError as error:
        warn([f"The web app will not list this batch. {error}"])
