"""The links from a spot to the pages that solve it."""

from nicegui import ui

from foldline.core.cards import Street
from foldline.study.spots.spot_overview import Overview
from foldline.web.form import Form, Values, filled
from foldline.web.frame import link
from foldline.web.prizes import PRIZE_FIELDS
from foldline.web.solving_page import USUAL_SIZE

_ICONS = {
    "Open in the solver": "account_tree",
    "Compare": "bar_chart",
    "Review": "fact_check",
    "Exploit": "gps_fixed",
}


class SolveLinks:
    def __init__(self, form: Form) -> None:
        self._form = form
        with ui.element("div").classes("buttons"):
            self._buttons = {
                words: ui.button(words, icon=icon).props(f'outline dense data-link="{words}"')
                for words, icon in _ICONS.items()
            }
        self._linked: Values | None = None
        form.watch(self._guard)
        self._guard()

    def _guard(self) -> None:
        """Until the answer has caught up with the fields, a link would lead to the spot as it was."""
        for button in self._buttons.values():
            button.enabled = self._linked == self._form.values

    def show(self, seen: Overview, values: Values) -> None:
        links, self._linked = _links(seen, values), values
        self._guard()
        for words, button in self._buttons.items():
            button.visible, button.props["href"] = words in links, links.get(words, "")


def _links(seen: Overview, values: Values) -> dict[str, str]:
    """Those pages pick ranges from the line too, so only typed ones go along."""
    report, table = seen.report, seen.line.table()
    if report.street is Street.PREFLOP:
        return {}
    links = {"Review": _review_link(seen, values)}
    if len(report.players) == 2:
        seats = (report.to_act, report.opponent)
        order = seats[::-1] if table.in_position(table.hero, table.opponent()) else seats
        oop, ip = (None if seat in report.picked_ranges else report.ranges.get(seat) for seat in order)
        game = {"line": report.line, "oop_range": oop, "ip_range": ip}
        links["Open in the solver"] = link("/solver", **game)
        links["Compare"] = link("/compare", **game, **filled(values, "sizes"))
        links["Exploit"] = link("/exploit", **game, size=None if report.facing else USUAL_SIZE)
    return links


def _review_link(seen: Overview, values: Values) -> str:
    """A review takes the whole hand, and the street on which the typed ranges are held."""
    ranges = filled(values, "hero_range", "villain_range")
    held = values["from"] or (str(seen.report.street) if ranges else "")
    start = {} if held in ("", str(Street.PREFLOP)) else {"from": held}
    return link(
        "/review", seat=seen.report.to_act, **filled(values, "line", "hand", *PRIZE_FIELDS), **ranges, **start
    )
