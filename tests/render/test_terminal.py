import io

from rich.console import Console

from foldline.render.blocks import Table
from foldline.render.terminal import show


def test_a_long_table_is_aligned_and_its_text_stays_text():
    out = io.StringIO()
    show([Table(["Name", "N"], [["[red]{0}\x1b", "5"], *[["a", "120"]] * 200])], Console(file=out))
    assert out.getvalue().splitlines()[:3] == ["Name         N", "[red]{0}     5", "a          120"]
