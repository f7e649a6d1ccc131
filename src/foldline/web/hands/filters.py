"""The fields that choose and group the decisions. Each has the name of its option in `report`."""

from collections.abc import Sequence

from nicegui import ui

from foldline.history.facts import POT_TYPES, SIZE_BANDS
from foldline.history.filters import SEATS, STREETS
from foldline.history.sites import readers
from foldline.study.leaks.report_selection import GROUPS
from foldline.table.seats import MAX_SEATS
from foldline.web.form import Form
from foldline.web.frame import div

_POSTFLOP = "flop,turn,river"
_MULTIWAY = ",".join(map(str, range(3, MAX_SEATS + 1)))
_GROUP_WORDS = {"relative": "Position", "against": "Facing", "date": "Month", "pot_type": "Pot type"}

MAX_MENU = 5000  # any other name can be typed

HAND_FILTERS = ("who", "player", "stakes", "site", "seat", "pot_type", "since", "until")
FILTERS = ("street", "players", "against", "relative", "size", "where", *HAND_FILTERS)


class HandFilters:
    """They choose whole hands, for every part of the page."""

    def __init__(self, form: Form) -> None:
        _choice(form, "who", {"hero": "Hero", "pool": "The pool"})
        with div("field"):
            names = _options(form, "player", {})
            self._player = ui.select(names, label=form.label("player"), new_value_mode="add-unique")
            self._player.on("focus", js_handler="(event) => event.target.select?.()")
            form.add("player", self._player)
        with div("fields"):
            self._stakes = _choice(form, "stakes", {})
            _choice(form, "site", {site: site for site in readers()})
            _choice(form, "seat", {seat: seat for seat in SEATS})
            _choice(form, "pot_type", {kind: kind for kind in POT_TYPES})
            form.text("since", hint="2024-03")
            form.text("until", hint="2024-03-31")

    def offer(self, stakes: Sequence[str], players: Sequence[str]) -> None:
        for menu, known in ((self._stakes, stakes), (self._player, players)):
            chosen = [menu.value] if menu.value else []
            menu.set_options({"": "Any"} | {each: each for each in (*known[:MAX_MENU], *chosen)})


def wager_filters(form: Form) -> None:
    """At first they choose heads-up play after the flop, where MDF means most."""
    streets = {_POSTFLOP: "After the flop", **{street: street.capitalize() for street in STREETS}}
    with div("fields"):
        _choice(form, "street", streets, _POSTFLOP)
        _choice(form, "players", {"2": "Heads-up", _MULTIWAY: "Multiway"}, "2")
        _choice(form, "against", {"bet": "A bet", "raise": "A raise"})
        _choice(form, "relative", {"ip": "In position", "oop": "Out of position"})
        _choice(form, "size", {band: band for band in SIZE_BANDS})
    form.text("where", hint="A formula, such as spr < 2")


def _choice(form: Form, name: str, options: dict[str, str], default: str = "") -> ui.select:
    return form.choice(name, _options(form, name, options), default)


def _options(form: Form, name: str, options: dict[str, str]) -> dict[str, str]:
    given = form.given(name)  # an address may hold any list that the command line takes
    return {"": "Any", **options} | ({given: options.get(given, given)} if given else {})


def group_buttons(form: Form) -> None:
    def chosen() -> list[str]:
        return [word.strip().replace("-", "_") for word in form["by"].split(",") if word.strip()]

    def toggle(name: str) -> None:
        by = chosen()
        form["by"] = ",".join([each for each in by if each != name] if name in by else [*by, name])

    def mark() -> None:
        for name, button in buttons.items():
            button.props["aria-pressed"] = str(name in chosen()).lower()

    with div("buttons groups").props('role=group aria-label="Group by"'):
        ui.label("Group by").classes("muted")
        buttons = {name: ui.button(_GROUP_WORDS.get(name, name.capitalize()), color=None) for name in GROUPS}
    for name, button in buttons.items():
        button.props("flat dense no-caps").on("click", lambda name=name: toggle(name), args=[])
    form.hidden("by", "street,size")
    form.labels["by"] = form.label("by")
    form.watch(mark, ["by"])
    mark()
