"""Table: try a profile's formulas by playing every seat, playing hero, or replaying a stored hand."""

from nicegui import ui

from foldline.core.cards import format_cards
from foldline.core.errors import LineError
from foldline.profile.entries import Profile
from foldline.render.practice import actions_html, comparison
from foldline.study.playing.practice import Practice
from foldline.table.seats import MIN_SEATS, find_seat, seat_names
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.frame import Query, card, div, link, page
from foldline.web.profile_editor.editor import ProfileEditor
from foldline.web.table.deals import MAX_SEED_DIGITS, Deal, deal, latest_hands
from foldline.web.table.play import PracticeTable

_MODES = {"hero": "Play hero", "all": "Every seat", "replay": "Replay"}
_UNITS = {"chips": "Chips", "bb": "Big blinds"}
_MOST_SEATS = 9
_HERO = "BTN"
_PROFILE = "cash"


@page("/table", "Table")
def table(query: Query) -> None:
    _TablePage(query)


class _TablePage:
    def __init__(self, query: Query) -> None:
        self._form = form = Form("profile", {"mode": "replay", **query} if query.get("stored") else query)
        with div("table-page"):
            self._table = PracticeTable(self._show_log, lambda name, at: self._editor.move_panel(name, at))
            with self._table.tools:
                ui.button("New hand", icon="style", on_click=self._next).props("flat dense").classes("once")
            with div("stack"):
                with card():
                    self._fields(query.get("stored", ""))
                    form.foot()
                with card("This hand") as self._log:
                    self._comparison, self._actions = Markup().classes("table-compare"), Markup()
                    self._study = ui.link(new_tab=True)
                with card("Profile"):
                    form.hidden("profile", _PROFILE)
                    self._editor: ProfileEditor = ProfileEditor(form["profile"], self._use)
        self._log.visible = False
        self._table.use(self._editor.profile)
        self._switch_units()
        form.watch(self._switch_units, ["units"])
        self._fit_fields()
        form.watch(self._fit_fields, ["mode", "seats"])
        form.live(
            lambda values: latest_hands() if values["mode"] == "replay" else {},
            self._list_stored,
            self._picker,
            ["mode", "stored"],
        )
        self._deal = form.live(
            deal, self._start, self._table, ["mode", "seats", "stakes", "hero", "seed", "stored"]
        )

    def _fields(self, stored: str) -> None:
        form = self._form
        with div("spread"):
            form.add("mode", ui.toggle(_MODES), "hero", allowed=_MODES)
            form.add("units", ui.toggle(_UNITS), "chips", allowed=_UNITS)
        with div("table-setup") as self._setup:
            counts = map(str, range(MIN_SEATS, _MOST_SEATS + 1))
            form.choice("seats", {count: count for count in counts}, "6", label="Seats")
            seats = {seat: seat for seat in seat_names(_MOST_SEATS)}
            self._hero = form.choice("hero", seats, _HERO, label="Your seat")
            form.text("seed", hint="random").props("debounce=400")
            form.text(
                "stakes", "0.5/1 100bb", hint="1/2 100bb SB=40bb ante 0.2", label="Blinds and stacks"
            ).props("debounce=400")
        with div("field") as self._picker:
            self._stored = ui.select({"": "", stored: stored}, label=form.label("stored"))
            form.add("stored", self._stored)

    def _fit_fields(self) -> None:
        mode, seats = self._form["mode"], seat_names(int(self._form["seats"]))
        self._setup.visible, self._picker.visible = mode != "replay", mode == "replay"
        self._hero.enabled = mode == "hero"
        try:
            hero = find_seat(self._form["hero"], seats)
        except LineError:
            hero = find_seat(_HERO, seats)
        self._hero.set_options(list(seats), value=seats[hero])

    def _list_stored(self, latest: dict[str, str]) -> None:
        if latest:
            key = self._form["stored"] or next(iter(latest))
            self._stored.set_options(latest if key in latest else {key: key, **latest}, value=key)

    def _start(self, dealt: Deal | None) -> None:
        if dealt:
            self._table.start(dealt.practice, dealt.names, dealt.seed)

    def _next(self) -> None:
        """The next stored hand, or the next seed, so that the address always gives this hand again."""
        form, keys = self._form, list(self._stored.options)
        if form["mode"] == "replay" and form["stored"] and len(keys) > 1:
            form["stored"] = keys[(keys.index(form["stored"]) + 1) % len(keys)]
        elif form["mode"] != "replay" and form["seed"].isdecimal() and len(form["seed"]) <= MAX_SEED_DIGITS:
            form["seed"] = str(int(form["seed"]) + 1)
        else:
            self._deal()

    def _use(self, profile: Profile) -> None:
        self._table.use(profile)
        self._form["profile"] = self._editor.name

    def _switch_units(self) -> None:
        self._table.count_in_blinds(self._form["units"] == "bb")

    def _show_log(self, hand: Practice) -> None:
        table, units = hand.table, self._table.units
        self._log.visible = bool(table.actions) or hand.users_turn
        self._actions.content = actions_html(hand, units)
        self._comparison.blocks(comparison(hand, self._table.shown_at, units))
        seats = table.setup.seats
        query = {
            f"cards_{seats[seat]}": format_cards(held)
            for seat, held in hand.cards.items()
            if seat == hand.hero or not table.folded[seat]
        }
        if hand.is_over and hand.hero is not None:
            query |= {"tab": "review", "seat": seats[hand.hero]}
        self._study.text = "Review this hand" if "tab" in query else "Study this spot"
        self._study.props["href"] = link("/study", line=hand.line, **query)
        self._study.visible = hand.users_turn or hand.is_over
