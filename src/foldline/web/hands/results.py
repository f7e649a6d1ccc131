"""A player's card: what they won, its graph, their statistics, and the hands that they showed down."""

from collections.abc import Callable
from html import escape

from nicegui import ui

from foldline.core.amounts import format_rate
from foldline.history.filters import HERO, POOL
from foldline.history.store import PlayerHand
from foldline.render.views import counted
from foldline.render.views.stats import LABELS, signed, totals
from foldline.study.leaks.stats import Stats, stats
from foldline.study.leaks.stats_figures import Statistic
from foldline.web.figures import SERIES, Chart, Markup, table_html
from foldline.web.form import Form, Values
from foldline.web.frame import card, div
from foldline.web.hands.filters import HAND_FILTERS
from foldline.web.hands.source import Source
from foldline.web.hands.tables import hand_link
from foldline.web.jobs import Job

_NAMES = {HERO: "Hero", POOL: "The pool"}
_LINES = (("Won", "won_bb", "solid"), ("All-in adjusted", "all_in_bb", "dashed"))


class PlayerCard:
    def __init__(self, form: Form, source: Source) -> None:
        self._form, self._source = form, source
        with card("Results") as self._card:
            self._name = ui.label().classes("headline player-name")
            self._job = Job(can_stop=False)
            with div("stack") as self._figures:
                self._totals = Markup().classes("compact totals")
                self._graph = Chart("Big blinds won, hand by hand, and with all-ins paid by equity.")
                self._graph.classes("winnings")
                self._statistics = Markup()
            with div() as self._showdowns:
                self._shown_title = ui.label().classes("subject")
                self._shown = Markup().classes("fl hand-list")
            self._remarks = Markup()
        self._figures.visible = self._showdowns.visible = False

    def follow(self) -> Callable[[], None]:
        """Keep up with the form. The function returned reads the store again."""
        return self._form.live(self._read, self._show, self._card, HAND_FILTERS, self._job)

    def _read(self, values: Values) -> Stats:
        return stats(
            progress=lambda done: self._job.progress(done, f"Working out all-ins: {done:.0%}"),
            **self._source.chosen(values, HAND_FILTERS),
        )

    def _show(self, found: Stats) -> None:
        name = found.player if found.shown is not None else _NAMES.get(found.player, found.player)
        self._name.text = f"{name}: {counted(found.hands, 'sample hand' if self._source.samples else 'hand')}"
        self._figures.visible, self._showdowns.visible = bool(found.hands), bool(found.shown)
        self._totals.figures(totals(found))
        self._draw(found)
        cells = "".join(_statistic(LABELS[key], each) for key, each in found.stats.items())
        self._statistics.content = f'<dl class="statistics">{cells}</dl>'
        shown = found.shown or ()
        self._shown_title.text = f"Shown down: the last {len(shown):,} of {found.showdowns:,}"
        self._shown.content = table_html(("Hand", "Won bb", "Line"), map(self._showdown, shown))
        self._remarks.remarks(found.warnings, found.notes)

    def _showdown(self, hand: PlayerHand) -> tuple[str, str, str]:
        address, played = self._source.link(player=hand.player, stored=hand.key), hand.line.partition(": ")[2]
        return hand_link(address, hand.cards or (), hand.seat), signed(hand.won_bb), escape(played)

    def _draw(self, found: Stats) -> None:
        self._graph.visible = bool(found.graph)
        series = [
            {
                "name": name,
                "type": "line",
                "symbol": "none",
                "color": colour,
                "lineStyle": {"type": style},
                "data": [(point.hands, round(getattr(point, key), 1)) for point in found.graph],
            }
            for (name, key, style), colour in zip(_LINES[: 2 if found.all_ins else 1], SERIES, strict=False)
        ]
        self._graph.draw(
            series, {"name": "Hands", "max": found.hands, "minInterval": 1}, {"name": "Big blinds"}
        )


def _statistic(label: str, statistic: Statistic) -> str:
    low, high = statistic.interval
    rate = "-" if statistic.rate is None else format_rate(statistic.rate)
    return (
        f'<div data-figure="{escape(label)}" title="95%: {low * 100:.0f}-{high:.0%}"><dt>{escape(label)}</dt>'
        f"<dd><strong>{rate}</strong><small>{statistic.count:,}/{statistic.chances:,}</small></dd></div>"
    )
