"""The `chart` and `plan` commands."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import option, switch
from foldline.cli.output import draw, emit
from foldline.cli.sheets import PRINT, Csv, check_csv, write_csv
from foldline.cli.streams import warn
from foldline.core.errors import FoldlineError

commands = Commands()


@commands.add("chart --rake 5%")
def chart(
    sizes: shared.Sizes = None,
    pot: shared.Pot = "1",
    bb: shared.Bb = None,
    stack: shared.Stack = None,
    rake: shared.RakeRate = None,
    rake_cap: shared.RakeCap = None,
    seed: shared.Seed = None,
    csv: Csv = None,
    as_markdown: Annotated[bool, switch("--markdown", "Print a Markdown table.")] = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Folds needed, MDF, bluff share and pot odds, size by size."""
    from foldline.render.export import to_markdown
    from foldline.render.views.chart import chart_data, chart_table
    from foldline.study.calculators.chart import chart as make_chart

    if as_markdown and (as_json or csv == PRINT):
        raise FoldlineError("Only one format can be printed.", fix="Choose --csv, --markdown or --json.")
    check_csv(csv, as_json)
    result = make_chart(sizes or (), pot=pot, bb=bb, stack=stack, rake=rake, rake_cap=rake_cap, seed=seed)
    warnings = (*(note for size in result.sizes for note in size.notes), *result.warnings)
    draw(result, plot)
    if csv is not None:
        write_csv(chart_data(result), csv, warnings)
    if as_markdown:
        print(to_markdown(chart_table(result)), end="")
        warn(warnings)
    elif csv != PRINT:
        emit(result, as_json)


@commands.add("plan --pot 6 --stack 97")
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
    """The bet, the defence and the bluffs on each street left."""
    from foldline.study.calculators.plan import plan as make_plan

    emit(make_plan(sizes or (), stack=stack, pot=pot, streets=streets, bb=bb, seed=seed), as_json, plot)
