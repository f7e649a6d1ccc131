"""The fields that choose and group the decisions. Each has the name of its option in `report`."""

from nicegui import ui

from foldline.history.facts import POT_TYPES, SIZE_BANDS
from foldline.history.filters import SEATS, STREETS
from foldline.history.sites import readers
from foldline.study.leaks.report_selection import GROUPS
from foldline.table.seats import MAX_SEATS
from foldline.web.form import Form
from foldline.web.frame import Query

_POSTFLOP = "flop,turn,river"
_MULTIWAY = ",".join(map(str, range(3, MAX_SEATS + 1)))
_GROUP_WORDS = {"relative": "Position", "against": "Facing", "date": "Month", "pot_type": "Pot type"}

_RARE = ("size", "seat", "pot_type", "site", "stakes", "player", "since", "until")
FILTERS = ("street", "players", "against", "relative", "who", "where", *_RARE)


def filter_fields(form: Form, query: Query) -> None:
    """At first they choose heads-up play after the flop, where MDF means most."""

    def choice(name: str, options: dict[str, str], default: str = "") -> None:
        given = query.get(name, "")  # an address may hold any list that the command line takes
        form.choice(
            name, {"": "Any", **options} | ({given: options.get(given, given)} if given else {}), default
        )

    streets = {_POSTFLOP: "After the flop", **{street: street.capitalize() for street in STREETS}}
    with ui.element("div").classes("fields"):
        choice("street", streets, _POSTFLOP)
        choice("players", {"2": "Heads-up", _MULTIWAY: "Multiway"}, "2")
        choice("against", {"bet": "A bet", "raise": "A raise"})
        choice("relative", {"ip": "In position", "oop": "Out of position"})
    choice("who", {"hero": "Hero", "pool": "The pool"})
    form.text("where", hint="A formula, such as spr < 2")
    more = ui.expansion("More filters", value=any(query.get(name) for name in _RARE)).props("dense")
    with more, ui.element("div").classes("fields"):
        choice("size", {band: band for band in SIZE_BANDS})
        choice("seat", {seat: seat for seat in SEATS})
        choice("pot_type", {kind: kind for kind in POT_TYPES})
        choice("site", {site: site for site in readers()})
        form.text("stakes", hint="0.5/1 USD")
        form.text("player")
        form.text("since", hint="2024-03")
        form.text("until", hint="2024-03-31")


def group_buttons(form: Form) -> None:
    def chosen() -> list[str]:
        return [word.strip().replace("-", "_") for word in form["by"].split(",") if word.strip()]

    def toggle(name: str) -> None:
        by = chosen()
        form["by"] = ",".join([each for each in by if each != name] if name in by else [*by, name])

    def mark() -> None:
        for name, button in buttons.items():
            button.props["aria-pressed"] = str(name in chosen()).lower()

    with ui.element("div").classes("buttons groups").props('role=group aria-label="Group by"'):
        ui.label("Group by").classes("muted")
        buttons = {name: ui.button(_GROUP_WORDS.get(name, name.capitalize()), color=None) for name in GROUPS}
    for name, button in buttons.items():
        button.props("flat dense no-caps").on("click", lambda name=name: toggle(name), args=[])
    form.hidden("by", "street,size")
    form.labels["by"] = form.label("by")
    form.watch(mark, ["by"])
    mark()
