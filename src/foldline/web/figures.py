"""Results on a page: the same blocks as in the terminal, large figures, cards, and charts."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest
from typing import Any

from nicegui import ui

from foldline.core.cards import RANKS, SUIT_SIGNS, SUITS, Card
from foldline.render.blocks import Block, Text
from foldline.render.html import to_html
from foldline.web.messages import page_words

_INK = "#8a94a3"  # legible on both themes
SERIES = ("#2fa889", "#e0913a", "#5b8fdc", "#d65c55", "#9b7fd6")


class Markup(ui.html):
    """HTML from our own renderers, which escape all text."""

    def __init__(self) -> None:
        super().__init__("", sanitize=False)

    def blocks(self, blocks: Iterable[Block]) -> None:
        self.content = to_html(blocks, page_words(self))

    def remarks(self, warnings: Iterable[str] = (), notes: Iterable[str] = ()) -> None:
        self.blocks(remarks(warnings, notes))

    def figures(self, figures: Iterable[tuple[str, str, str]]) -> None:
        """Tiles of a name, a figure, and a few words on it."""
        tiles = "".join(
            f'<div class="tile" data-figure="{escape(name)}"><span>{escape(name)}</span>'
            f"<strong>{escape(figure)}</strong><small>{escape(meaning)}</small></div>"
            for name, figure, meaning in figures
        )
        self.content = f'<div class="tiles">{tiles}</div>'

    def cards(self, cards: Iterable[Card]) -> None:
        self.content = cards_html(cards)


class Assumptions(ui.element):
    """The warnings and the few caveats that could change a decision, and the other notes behind a click."""

    def __init__(self) -> None:
        super().__init__("div")
        with self.classes("card"):
            self._caveats = Markup().props("data-caveats")
            with ui.expansion("What this assumes").props("dense header-class=q-px-none") as self._more:
                self._notes = Markup()
        self.visible = False

    def show(self, warnings: Sequence[str], caveats: Sequence[str], notes: Iterable[str]) -> None:
        rest = [note for note in notes if note not in caveats]
        self._caveats.blocks([*remarks(warnings), *map(Text, caveats)])
        self._notes.remarks(notes=rest)
        self._caveats.visible, self._more.visible = bool(warnings or caveats), bool(rest)
        self.visible = self._caveats.visible or self._more.visible


def remarks(warnings: Iterable[str] = (), notes: Iterable[str] = ()) -> list[Text]:
    """What the library has to add to an answer, each said once."""
    return [
        *(Text(warning, "warning") for warning in dict.fromkeys(warnings)),
        *(Text(note, "note") for note in dict.fromkeys(notes)),
    ]


def cards_html(cards: Iterable[Card]) -> str:
    """A four-colour deck, with the suit's sign too."""
    faces = "".join(
        f'<span class="face suit-{SUITS[card.suit]}" role="img" aria-label="{card}">'
        f"{RANKS[card.rank]}{SUIT_SIGNS[card.suit]}</span>"
        for card in cards
    )
    return f'<span class="faces">{faces}</span>'


def table_html(
    columns: Sequence[str], rows: Iterable[Sequence[str]], classes: str = "", marks: Iterable[str] = ()
) -> str:
    """The cells are HTML, and `marks` the attributes of the first rows."""
    head = "".join(f'<th scope="col">{name}</th>' for name in columns)
    body = "".join(
        f"<tr {mark}><td>{'</td><td>'.join(row)}</td></tr>"
        for row, mark in zip_longest(rows, marks, fillvalue="")
    )
    return f'<table class="{classes}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


class Chart(ui.echart):
    """Series over two numeric axes, in the app's style."""

    def __init__(self, description: str) -> None:
        super().__init__({}, renderer="svg")
        self.classes("chart").props("role=img")
        self.props["aria-label"] = description

    def draw(self, series: Sequence[dict[str, Any]], x: dict[str, Any], y: dict[str, Any]) -> None:
        """`series`, `x` and `y` are ECharts options. An axis may have a `unit`, such as `%`."""
        self.options.clear()
        self.options.update(
            animation=False,
            color=SERIES,
            textStyle={"color": _INK},
            grid={"left": 52, "right": 22, "top": 44, "bottom": 46},
            legend={"top": 0, "type": "scroll", "textStyle": {"color": _INK}},
            tooltip={"trigger": "axis", "confine": True, "renderMode": "richText"},  # names stay text
            xAxis=_axis(x, 28),
            yAxis=_axis(y, 40),
            series=list(series),
        )
        self.update()


def _axis(axis: dict[str, Any], gap: int) -> dict[str, Any]:
    return {
        "type": "value",
        "nameLocation": "middle",
        "nameGap": gap,
        "axisLabel": {"formatter": "{value}" + axis.get("unit", ""), "color": _INK, "hideOverlap": True},
        "splitLine": {"lineStyle": {"color": "#8882"}},
        **axis,
    }
