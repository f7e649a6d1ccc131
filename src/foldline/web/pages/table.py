"""Table: try a profile's formulas by playing every seat, playing hero, or replaying a stored hand."""

import asyncio

from nicegui import background_tasks, ui

from foldline.core.cards import format_cards
from foldline.core.errors import FoldlineError
from foldline.profile.entries import Profile
from foldline.table.seats import MIN_SEATS, seat_names
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.frame import Query, card, link, page
from foldline.web.profile_editor.editor import ProfileEditor
from foldline.web.table.deals import MAX_SEED_DIGITS, Deal, deal, latest_hands, replay
from foldline.web.table.play import PracticeTable
from foldline.web.table.wording import actions_html, comparison_html

_MODES = {"hero": "Play hero", "all": "Every seat", "replay": "Replay"}
_UNITS = {"chips": "Chips", "bb": "Big blinds"}
_MOST_SEATS = 9
_PROFILE = "cash"
_TOGGLE = "no-caps unelevated dense"


@page("/table", "Table")
def table(query: Query) -> None:
    _TablePage(query).start()


class _TablePage:
    def __init__(self, query: Query) -> None:
        self._form = form = Form("profile", {"mode": "replay", **query} if query.get("stored") else query)
        self._starting: asyncio.Task[None] | None = None
        with ui.element("div").classes("table-page"):
            self._table = PracticeTable(
                Profile(),
                on_change=self._show_log,
                on_move_panel=lambda name, at: self._editor.move_panel(name, at),
            )
            with self._table.tools:
                ui.button("New hand", icon="style", on_click=self._next).props(
                    "outline dense padding='2px 10px'"
                )
            with ui.element("div").classes("stack"):
                with card():
                    self._fields(query.get("stored", ""))
                    form.foot()
                with card("This hand") as self._log:
                    self._comparison, self._actions = Markup(), Markup()
                    self._study = ui.link("Study this spot", "/spot", new_tab=True)
                with card("Profile"):
                    form.hidden("profile", _PROFILE)
                    self._editor: ProfileEditor = ProfileEditor(form["profile"], self._use)
        self._log.visible = False
        self._table.use(self._editor.profile)
        self._switch_units()
        form.watch(self._switch_units, ["units"])
        form.watch(self.start, ["mode", "seats", "stakes", "hero", "seed", "stored"])

    def _fields(self, stored: str) -> None:
        form = self._form
        with ui.element("div").classes("spread"):
            form.add("mode", ui.toggle(_MODES).props(_TOGGLE).classes("switch"), "hero", allowed=_MODES)
            form.add("units", ui.toggle(_UNITS).props(_TOGGLE).classes("switch"), "chips", allowed=_UNITS)
        with ui.element("div").classes("table-setup") as self._setup:
            counts = map(str, range(MIN_SEATS, _MOST_SEATS + 1))
            form.choice("seats", {count: count for count in counts}, "6", label="Seats")
            self._hero = form.choice(
                "hero", {seat: seat for seat in seat_names(_MOST_SEATS)}, "BTN", label="Your seat"
            )
            form.text("seed", hint="random").props("debounce=400")
            form.text(
                "stakes", "0.5/1 100bb", hint="1/2 100bb SB=40bb ante 0.2", label="Blinds and stacks"
            ).props("debounce=400")
        with ui.element("div").classes("field") as self._picker:
            self._stored = ui.select({"": "", stored: stored}, label=form.label("stored"))
            form.add("stored", self._stored.props("outlined dense options-dense stack-label"))

    def start(self) -> None:
        mode = self._form["mode"]
        self._setup.visible, self._picker.visible = mode != "replay", mode == "replay"
        self._hero.enabled = mode == "hero"
        if self._starting:
            self._starting.cancel()
        self._starting = background_tasks.create(self._start())

    async def _start(self) -> None:
        try:
            dealt = await self._deal()
        except FoldlineError as error:
            self._form.clear_mistakes()
            self._form.show_mistake(error)
            self._table.classes("stale")
            return
        if dealt and not self._table.is_deleted:
            self._form.clear_mistakes()
            self._table.classes(remove="stale")
            self._table.start(dealt.practice, dealt.names, dealt.seed)

    async def _deal(self) -> Deal | None:
        """None when it picks the latest stored hand, which starts all this again."""
        if self._form["mode"] != "replay":
            return await asyncio.to_thread(deal, self._form.values)
        key, latest = self._form["stored"], await asyncio.to_thread(latest_hands)
        if latest:
            options = latest if not key or key in latest else {key: key, **latest}
            self._stored.set_options(options, value=key or next(iter(latest)))
        return None if latest and not key else await asyncio.to_thread(replay, key)

    def _next(self) -> None:
        """The next stored hand, or the next seed, so that the address always gives this hand again."""
        form, keys = self._form, list(self._stored.options)
        if form["mode"] == "replay" and form["stored"] and len(keys) > 1:
            form["stored"] = keys[(keys.index(form["stored"]) + 1) % len(keys)]
        elif form["mode"] != "replay" and form["seed"].isdecimal() and len(form["seed"]) <= MAX_SEED_DIGITS:
            form["seed"] = str(int(form["seed"]) + 1)
        else:
            self.start()

    def _use(self, profile: Profile) -> None:
        self._table.use(profile)
        self._form["profile"] = self._editor.name

    def _switch_units(self) -> None:
        self._table.count_in_blinds(self._form["units"] == "bb")

    def _show_log(self) -> None:
        if hand := self._table.practice:
            units = self._table.units
            self._log.visible = bool(hand.table.actions) or hand.is_replay
            self._actions.content = actions_html(hand, units)
            self._comparison.content = (
                comparison_html(hand, self._table.shown_at, units) if hand.is_replay else ""
            )
            self._study.visible = hand.users_turn
            if hand.users_turn:
                held = format_cards(hand.cards.get(hand.table.hero, ()))
                self._study.props["href"] = link("/spot", line=hand.line, hand=held or None)
