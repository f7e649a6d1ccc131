"""The `chart` and `plan` commands."""

import sys
from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit
from foldline.core.errors import FoldlineError

commands = typer.Typer()


@commands.command()
def chart(
    sizes: shared.Sizes = None,
    pot: shared.Pot = "1",
    bb: shared.Bb = None,
    stack: shared.Stack = None,
    rake: shared.RakeRate = None,
    rake_cap: shared.RakeCap = None,
    seed: shared.Seed = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_markdown: Annotated[bool, typer.Option("--markdown", help="Print a Markdown table.")] = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Folds needed, MDF, bluff share and pot odds for the usual sizes."""
    from foldline.study.chart import chart as make_chart

    if as_csv + as_markdown + as_json > 1:
        raise FoldlineError("Only one format can be printed.", fix="Choose --csv, --markdown or --json.")
    result = make_chart(sizes or (), pot=pot, bb=bb, stack=stack, rake=rake, rake_cap=rake_cap, seed=seed)
    if not (as_csv or as_markdown):
        emit(result, as_json, plot)
        return
    from foldline.render.export import to_csv, to_markdown
    from foldline.render.views.chart import chart_data, chart_table

    if plot is not None:
        from foldline.render.plots import save_plot

        save_plot(result, plot)
    print(to_csv(chart_data(result)) if as_csv else to_markdown(chart_table(result)), end="", flush=True)
    for warning in (*(note for size in result.sizes for note in size.notes), *result.warnings):
        print(f"Warning: {warning}", file=sys.stderr)


@commands.command()
def plan(
    stack: Annotated[str, option("--stack", "AMOUNT", "The effective chips behind you.")],
    pot: shared.Pot = "1",
    streets: Annotated[int, option("--streets", "N", "Streets left to bet, this one included.")] = 3,
    sizes: Annotated[
        list[str] | None,
        option("--size", "FORMULA", "One for each street; the last repeats. [default: geometric]"),
    ] = None,
    bb: shared.Bb = None,
    seed: shared.Seed = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Bets over the streets left: the pot, the defence and the bluffs on each."""
    from foldline.study.plan import plan as make_plan

    emit(make_plan(sizes or (), stack=stack, pot=pot, streets=streets, bb=bb, seed=seed), as_json, plot)
