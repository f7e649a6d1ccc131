"""The `batch` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit, progress_meter
from foldline.core.errors import FileError, FoldlineError
from foldline.core.files import require_writable, write_text
from foldline.render.plots import plot_format

commands = typer.Typer()

Text = str | None

_INTERRUPTED = 130  # as a shell reports Ctrl-C


@commands.command()
def batch(
    file: Annotated[
        str, typer.Argument(metavar="FILE|DIR", help="A spot in JSON or TOML, or a batch's folder to read.")
    ],
    flops: Annotated[
        Text, option("--flops", "N|all|LIST", "A weighted subset, every flop, or a list: Ks7d2c,Jh8h4h.")
    ] = None,
    out: Annotated[Text, option("--out", "DIR", "Keep each flop here, and reuse those it has.")] = None,
    scheduler: Annotated[Text, option("--scheduler", "ADDRESS", "Solve on this Dask cluster.")] = None,
    target: Annotated[
        Text, option("--target", "RATE", "Each flop's exploitability, of the pot. [default: 0.3%]")
    ] = None,
    threads: shared.Threads = None,
    compress: Annotated[bool, typer.Option("--compress", help="Use 16 bits, for half the memory.")] = False,
    csv: Annotated[Text, option("--csv", "FILE", "Also write every flop and texture as CSV.")] = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Solve one spot on many flops, and report by flop and by texture."""
    from foldline.study import batch as study
    from foldline.study.flop_report import read_batch

    if plot is not None:
        plot_format(plot)
    if csv is not None:
        require_writable(csv)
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
            print("\nStopped. Finished flops are kept: the same command does the rest.", file=sys.stderr)
            raise typer.Exit(_INTERRUPTED) from None
        finally:
            _remember(out)
    if csv is not None:
        from foldline.render.export import to_csv
        from foldline.render.views.flop_report import spreadsheet

        write_text(csv, to_csv(spreadsheet(report)))
    emit(report, as_json, plot if report.flops else None)


def _remember(folder: str) -> None:
    """The report matters more than its place in the web app's list."""
    from foldline.study.known_batches import remember_batch

    try:
        remember_batch(folder)
    except FileError as error:
        print(f"Warning: the web app will not list this batch. {error}", file=sys.stderr)
