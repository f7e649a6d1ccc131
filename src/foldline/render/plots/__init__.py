"""Results as pictures. The picture of a result from `x.py` is in `plots/x.py`, loaded when first needed.

Wagers share `curves.py`. A result with no picture of its own is drawn as the grids that its view holds.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from foldline.core.errors import FileError, FoldlineError, quoted
from foldline.core.files import PathLike, replacing, require_writable
from foldline.core.messages import advice

FORMATS = ("png", "svg")


def plot_format(path: PathLike) -> str:
    """The format that a file's name asks for. Call it before long work, to refuse a bad name early."""
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        raise FileError(
            f"Cannot draw to {quoted(str(path))}: a plot is PNG or SVG.",
            fix="End the name with .png or .svg.",
        )
    require_writable(path)
    return extension


def save_plot(result: object, path: PathLike) -> None:
    """Draw a result to a PNG or an SVG file, as its extension says."""
    extension = plot_format(path)
    from foldline.render.plots import canvas, grid  # Matplotlib is slow to import

    module = f"{__name__}.{type(result).__module__.rpartition('.')[2]}"
    import_module(module if find_spec(module) else f"{__name__}.curves")
    if not (panels := list(canvas.panels(result)) or grid.grid_panels(result)):
        raise FoldlineError(
            "There is nothing to draw here.",
            fix=advice("A plot needs sizes, a wager to face or a range. Add one, or leave out {plot}."),
        )
    with replacing(path) as file:
        canvas.draw(panels, file, extension)
