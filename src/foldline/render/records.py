"""JSON objects as one table for a spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from foldline.render.blocks import Table


def records_table(documents: Iterable[Mapping[str, Any]], first: Sequence[str] = ()) -> Table:
    """A row for each, and a column for each key, `first` first. Nested keys are joined by `_`."""
    records = [_flat(document) for document in documents]
    columns = list(dict.fromkeys([*first, *(name for record in records for name in record)]))
    words = [n for n, name in enumerate(columns) if any(isinstance(each.get(name), str) for each in records)]
    return Table(columns, [[str(record.get(name, "")) for name in columns] for record in records], words)


def _flat(document: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for name, value in document.items():
        if isinstance(value, dict):
            cells |= _flat(value, f"{prefix}{name}_")
        elif value is None:
            continue
        elif name.endswith("interval"):
            start = prefix + name.removesuffix("interval")
            cells[f"{start}low"], cells[f"{start}high"] = value
        else:
            cells[prefix + name] = " ".join(value) if isinstance(value, list) else value
    return cells
