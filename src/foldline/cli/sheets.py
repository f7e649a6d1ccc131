"""`--csv`, which prints a table for a spreadsheet, or saves it when it is given a file."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from foldline.cli.options import Text, option
from foldline.cli.streams import warn
from foldline.core.errors import FoldlineError
from foldline.core.files import require_writable, write_text

if TYPE_CHECKING:
    from foldline.render.blocks import Table

PRINT = "-"

Csv = Annotated[Text, option("--csv", "[FILE]", "Print CSV, or save it to a file.")]


def check_csv(csv: str | None, as_json: bool) -> None:
    """Call it before the work."""
    if csv == PRINT and as_json:
        raise FoldlineError("Only one format can be printed.", fix="Give --csv a file, or leave out --json.")
    if csv is not None and csv != PRINT:
        require_writable(csv)


def write_csv(table: "Table", csv: str, warnings: Iterable[str]) -> None:
    """Printed CSV stands in place of the result, so the result's warnings go to standard error."""
    from foldline.render.export import to_csv

    if csv == PRINT:
        print(to_csv(table), end="")
        warn(warnings)
    else:
        write_text(csv, f"\ufeff{to_csv(table)}")  # without the mark, Excel garbles names that are not ASCII
