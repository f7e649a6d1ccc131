"""The links from a spot to the pages that solve it."""

from nicegui import ui

from foldline.core.cards import Street
from foldline.study.line_building import last_decision
from foldline.study.spots.spot import SpotReport
from foldline.table import Line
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

    def show(self, values: Values, line: Line, report: SpotReport) -> None:
        links, self._linked = _links(values, line, report), values
        self._guard()
        for words, button in self._buttons.items():
            button.visible, button.props["href"] = words in links, links.get(words, "")


def _links(values: Values, line: Line, report: SpotReport) -> dict[str, str]:
    """Those pages work ranges out too, so only typed ones go along, with the street that they are from."""
    table, typed = last_decision(line).table(), filled(values, "hero_range", "villain_range")
    narrow = "mdf" if values["narrow"] == "mdf" else None
    held = values["from"] or (str(report.street) if typed else None)
    hand = {**filled(values, "line", "hand", *PRIZE_FIELDS), **typed, "from": held}
    links = {"Review": link("/review", seat=report.to_act, narrow=narrow, **hand)}
    if report.street is not Street.PREFLOP and len(report.players) == 2:
        ranges = (typed.get("hero_range"), typed.get("villain_range"))
        oop, ip = ranges[::-1] if table.in_position(table.hero, table.opponent()) else ranges
        start = max(Street.parse(values["from"]), Street.FLOP) if typed and values["from"] else None
        game = {"line": report.line, "oop_range": oop, "ip_range": ip, "from": start, "narrow": narrow}
        links["Open in the solver"] = link("/solver", **game)
        links["Compare"] = link("/compare", **game, **filled(values, "sizes"))
        links["Exploit"] = link("/exploit", **game, size=None if report.facing else USUAL_SIZE)
    return links
