"""Blocks as HTML. Every piece of text is escaped here, so users' text stays text."""

from collections.abc import Iterable, Sequence
from html import escape

from foldline.core.results import Wording, reworded
from foldline.render.blocks import GRID_COLUMNS, Block, Cell, Facts, Grid, Heading, Paste, Table, Text
from foldline.render.views import blocks_of

# Colours are inherited or translucent, so that light and dark pages both work.
STYLE = f"""
.fl {{ line-height: 1.45; }}
.fl h4 {{ font-size: 1.05em; font-weight: 600; line-height: 1.3; margin: 1em 0 .35em; }}
.fl p {{ margin: .35em 0; overflow-wrap: anywhere; }}
.fl .fl-strong {{ font-weight: 600; }}
.fl .fl-note {{ opacity: .75; font-size: .9em; }}
.fl .fl-warning, .fl .fl-good, .fl .fl-bad {{ border-left: 3px solid #d9962b; padding-left: .6em; }}
.fl .fl-good {{ border-color: #2f8f5b; }}
.fl .fl-bad {{ border-color: #c9453d; }}
.fl .fl-scroll {{ overflow-x: auto; margin: .4em 0; }}
.fl table {{ border-collapse: collapse; font-variant-numeric: tabular-nums; }}
.fl th, .fl td {{ padding: .25em .7em; text-align: right; border-bottom: 1px solid #8883; }}
.fl .fl-words {{ text-align: left; }}
.fl td:not(.fl-words) {{ white-space: nowrap; }}
.fl pre {{ white-space: pre-wrap; overflow-wrap: anywhere; background: #8882; padding: .5em; margin: .3em 0;
  border-radius: 6px; font-size: .85em; user-select: all; }}
.fl-grid {{ display: grid; grid-template-columns: repeat({GRID_COLUMNS}, minmax(0, 1fr)); gap: 1px;
  max-width: 560px; container-type: inline-size; margin: .4em 0; }}
.fl-cell {{ position: relative; height: max(7.3cqw, 33px); background: #8882; border-radius: 3px;
  overflow: hidden; font: 600 max(9px, 2.3cqw)/1.1 sans-serif; padding-top: 2px; text-align: center; }}
.fl-cell span {{ position: relative; display: block; }}
.fl-cell span + span {{ font-size: max(8px, 1.9cqw); font-weight: 400; word-spacing: 9em; }}
.fl-cell.fl-held {{ background: #2a303b; color: #fff; }}
.fl-cell:not(.fl-held) span {{ opacity: .45; }}
.fl-bars {{ position: absolute; inset: auto 0 0; display: flex; }}
.fl-key {{ display: inline-block; width: .8em; height: .8em; border-radius: 2px; margin-right: .3em; }}
"""


def notebook_html(result: object) -> str:
    return f"<style>{STYLE}</style>{to_html(blocks_of(result))}"


def to_html(blocks: Iterable[Block], word: Wording = str) -> str:
    return f'<div class="fl">{"".join(map(_block, reworded(list(blocks), word)))}</div>'


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h4>{escape(text)}</h4>"
        case Text(spans=spans) if spans:
            runs = (
                f'<span style="color:{escape(ink or "inherit")}">{escape(text)}</span>' for text, ink in spans
            )
            return f"<p>{''.join(runs)}</p>"
        case Text(text, tone):
            return f'<p class="fl-{tone}">{escape(text)}</p>'
        case Paste(text):
            return f"<pre>{escape(text)}</pre>"
        case Facts(rows):
            return _table("", rows, (0, 2))
        case Table(columns, rows, words):
            return _table(f"<thead>{_row('th', columns, words)}</thead>", rows, words)
        case Grid():
            return _grid(block)


def _table(head: str, rows: Iterable[Sequence[str]], words: Sequence[int]) -> str:
    body = "".join(_row("td", row, words) for row in rows)
    return f'<div class="fl-scroll"><table>{head}<tbody>{body}</tbody></table></div>'


def _row(tag: str, texts: Sequence[str], words: Sequence[int]) -> str:
    cells = (
        f'<{tag} class="{"fl-words" if number in words else ""}">{escape(text)}</{tag}>'
        for number, text in enumerate(texts)
    )
    return f"<tr>{''.join(cells)}</tr>"


def _grid(grid: Grid) -> str:
    keys = "".join(
        f'<span class="fl-key" style="background:{escape(key.colour)}"></span>{escape(key.label)} &ensp;'
        for key in grid.keys
    )
    cells = "".join(_cell(cell, grid) for cell in grid.cells)
    return f'<div class="fl-grid">{cells}</div><p class="fl-note">{keys}{escape(grid.legend)}</p>'


def _cell(cell: Cell, grid: Grid) -> str:
    name = escape(cell.name)
    if not cell.presence:
        return f'<div class="fl-cell" data-name="{name}"><span>{name}</span></div>'
    bars = "".join(
        f'<div style="width:{share:.1%};background:{escape(key.colour)}"></div>'
        for key, share in zip(grid.keys, cell.shares, strict=True)
        if share
    )
    return (
        f'<div class="fl-cell fl-held" data-name="{name}">'
        f'<div class="fl-bars" style="height:{cell.height:.1%}">{bars}</div>'
        f"<span>{name}</span><span>{escape(cell.mark)}</span></div>"
    )
