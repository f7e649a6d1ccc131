"""The felt with its controls: one `Practice`, played through a profile."""

import asyncio
from collections.abc import Callable, Mapping
from decimal import Decimal
from random import Random

from nicegui import background_tasks, ui

from foldline.core.work import at_low_priority
from foldline.profile.display import Display, Offer, display
from foldline.profile.entries import Profile
from foldline.profile.situation import Situation
from foldline.render.practice import Units, highlight_html, outcome_html, rule_words, turn_words
from foldline.study.playing.practice import Practice
from foldline.table import Move, Size, Table
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.frame import div
from foldline.web.messages import page_text
from foldline.web.table.bet_box import BetBox
from foldline.web.table.profile_controls import Buttons, Hotkeys, Panels, Place

PACE_SECONDS = 0.5  # at least, between one opponent's action and the next

_NOTHING = Display(None, None, {}, {}, (), None)


class PracticeTable(ui.element):
    """Give it a hand with `start`. Whatever is put in `tools` stands beside Undo.

    `on_change` is called when the hand, the profile or the units have changed.
    """

    def __init__(
        self, on_change: Callable[[Practice], object], on_move_panel: Callable[[str, Place], object]
    ) -> None:
        super().__init__("div")
        self.practice: Practice | None = None
        self.units = Units()
        self._profile, self._on_change = Profile(), on_change
        self._names: Mapping[int, str] = {}
        self._in_blinds = False
        self._runner: asyncio.Task[None] | None = None
        self._seed = 0
        with self.classes("stack table-play"):
            with div("table-frame") as self._frame:
                self._highlight = Markup().classes("table-highlight").props("role=status")
                self._felt = Felt()
                with self._felt.overlay:
                    self._panels = Panels(self._fill, on_move_panel)
            with div("card table-controls"):
                self._build_controls()

    def _build_controls(self) -> None:
        with div("spread"):
            with ui.row(align_items="center"):
                self._turn = ui.label().classes("headline table-turn").props("role=status")
                self._thinking = ui.spinner("dots", size="md").props("aria-hidden=true")
            with div("buttons") as self.tools:
                self._undo = ui.button("Undo", icon="undo", on_click=self._take_back).props("flat dense")
        self._outcome = Markup()
        with div("table-betting") as self._betting:
            self._box = BetBox(self._show_profile, self._enter)
            self._buttons = Buttons(self._take)
            with div("table-moves") as self._moves:
                self._fold = ui.button("Fold", color=None, on_click=lambda: self._act(Move.FOLD))
                self._call = ui.button("Check", color=None, on_click=self._check_or_call)
                self._bet = ui.button("Bet", color=None, on_click=self._wager)
                for button, kind in ((self._fold, "fold"), (self._call, "passive"), (self._bet, "wager")):
                    button.classes(f"act act-{kind}")
            self._play_on = ui.button("Play on", icon="play_arrow", on_click=self._enter).classes("once")
            self._hotkeys = Hotkeys(self._take, self._enter)
        self._betting.visible = self._thinking.visible = False

    def start(
        self, practice: Practice, names: Mapping[int, str] | None = None, seed: int | None = None
    ) -> None:
        """`names` are by seat. `seed` makes the profile's random sizes repeatable."""
        if self._runner:
            self._runner.cancel()
        self.practice, self._names = practice, names or {}
        self._seed = Random(seed).getrandbits(64)
        self._moved_on()

    def use(self, profile: Profile) -> None:
        """The box keeps its size, unless the bet script has changed."""
        new_script, self._profile = profile.rules != self._profile.rules, profile
        if new_script:
            self._open_turn()
        else:
            self._show_profile()
        if self.practice:
            self._on_change(self.practice)

    def count_in_blinds(self, wanted: bool) -> None:
        self._in_blinds = wanted
        if self.practice:
            self._draw(self.practice)
            self._box.switch(self.units)
            self._show_profile()

    def shown_at(self, table: Table, betbox: Decimal | None = None) -> Display:
        """The profile at a turn of this hand. With no `betbox`, the bet script fills the box."""
        return display(self._profile, Situation.of(table, betbox), self._draws(table))

    def _draws(self, table: Table) -> Random:
        """The same throughout a turn, so that a random size does not change under the pointer."""
        return Random(self._seed + len(table.actions))

    @property
    def _users_hand(self) -> Practice | None:
        return hand if (hand := self.practice) and hand.users_turn else None

    def _moved_on(self) -> None:
        if hand := self.practice:
            self._draw(hand)
            self._open_turn()
            if not (hand.users_turn or hand.is_over):
                self._runner = background_tasks.create(self._step(hand))

    async def _step(self, hand: Practice) -> None:
        thinking = asyncio.to_thread(at_low_priority, hand.think)
        thought, _ = await asyncio.gather(thinking, asyncio.sleep(PACE_SECONDS))
        if not self.is_deleted:
            hand.step(thought)
            self._moved_on()

    def _draw(self, hand: Practice) -> None:
        table, outcome = hand.table, hand.outcome
        self._felt.amount = self.units = Units(table.setup.bb if self._in_blinds else None)
        won = outcome.won if outcome else None
        self._felt.show(table, cards=hand.cards, names=self._names, bottom=hand.hero, won=won)
        self._turn.text = turn_words(hand, self.units)
        self._thinking.visible = not (hand.users_turn or hand.is_over or hand.is_replay)
        self._outcome.content = outcome_html(outcome, table.setup.seats, self.units) if outcome else ""
        self._betting.visible = not hand.is_over
        self._moves.visible, self._play_on.visible = not hand.is_replay, hand.is_replay
        self._fold.enabled = self._call.enabled = self._play_on.enabled = hand.users_turn
        self._undo.enabled = hand.can_undo and (hand.users_turn or hand.is_over)
        owed = table.to_call if hand.users_turn else None
        self._call.text = f"Call {self.units(owed)}" if owed else "Check"
        self._on_change(hand)

    def _open_turn(self) -> None:
        if not (hand := self.practice):
            return
        decision = hand.table.decision() if hand.users_turn else None
        shown = self._display(None)
        if decision and shown.betbox:
            self._box.open(decision, self.units)
            error = shown.rule and shown.rule.error
            self._box.fill(shown.betbox, rule_words(shown.rule), page_text(error or "", self))
        else:
            self._box.open(None, self.units, decision.why_no_wager if decision else "")
            self._show_profile()

    def _display(self, betbox: Decimal | None) -> Display:
        if not (hand := self.practice) or hand.is_over:
            return _NOTHING
        if hand.users_turn:
            return self.shown_at(hand.table, betbox)
        if hand.hero is None or hand.table.folded[hand.hero]:
            return _NOTHING
        return display(self._profile, hand.look_on(hand.hero), self._draws(hand.table), hero_acts=False)

    def _show_profile(self) -> None:
        if not (hand := self.practice):
            return
        amount = self._box.amount
        shown = self._display(amount)
        self._buttons.show(shown.buttons, self.units)
        self._hotkeys.show(shown.hotkeys, self.units)
        self._panels.show(shown.panels)
        colour = shown.highlight.color if shown.highlight else None
        self._felt.tint(colour)
        self._frame.style(replace=f"--frame: {colour}" if colour else "")
        self._highlight.content = highlight_html(shown, self._profile.highlights)
        move = hand.table.wager_move
        self._bet.text = self.units.wager(move, amount) if amount else move.name.title()
        self._bet.enabled = amount is not None

    def _take(self, offer: Offer) -> None:
        if offer.size:
            self._fill(offer.size, offer.entry.name.capitalize())
            if offer.entry.bet:
                self._wager()

    def _fill(self, size: Size, source: str) -> None:
        if self._users_hand:
            self._box.fill(size.amount, " ".join([f"{source}: {size.formula}.", *size.notes, *size.warnings]))

    def _wager(self) -> None:
        if (hand := self._users_hand) and self._box.amount:
            self._act(hand.table.wager_move, self._box.amount)

    def _check_or_call(self) -> None:
        if hand := self._users_hand:
            self._act(Move.CALL if hand.table.to_call else Move.CHECK)

    def _act(self, move: Move, amount: Decimal | None = None) -> None:
        if (hand := self._users_hand) and not hand.is_replay:
            hand.act(move, amount)
            self._moved_on()

    def _enter(self) -> None:
        if (hand := self._users_hand) and hand.is_replay:
            hand.play_real_action()
            self._moved_on()
        else:
            self._wager()

    def _take_back(self) -> None:
        if (hand := self.practice) and hand.can_undo and (hand.users_turn or hand.is_over):
            hand.undo()
            self._moved_on()
