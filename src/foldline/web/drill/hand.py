"""A hand against a saved solution, with each decision scored as it is made."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from nicegui import ui

from foldline.core.errors import FoldlineError
from foldline.render.views.node import chips, rate
from foldline.web.drill.question import next_button, numbered_buttons
from foldline.web.felt import Felt
from foldline.web.figures import Markup
from foldline.web.frame import div
from foldline.web.messages import Mistake, page_text
from foldline.web.solver.strategy import mix_html

if TYPE_CHECKING:  # it loads Numba
    from foldline.study.drills.solved_hand import Scored, SolvedHand


class HandView(ui.element):
    """`actions` are hero's first choices. They may take a solve, so the caller finds them in a thread."""

    def __init__(
        self,
        hand: "SolvedHand",
        actions: dict[str, str],
        record: Callable[[], Awaitable[None]],
        on_next: Callable[[], object],
    ) -> None:
        super().__init__("div")
        self._hand, self._record, self._on_next = hand, record, on_next
        self._busy = False
        with self.classes("drill-stage drill-hand"):
            with div("stack"):
                self._felt = Felt()
                self._controls = div("stack")
                self._mistake = Mistake()
            with div("stack"):
                self._lost = Markup()
                self._scores = div("stack").props("role=status")
        self._draw(actions)

    def _draw(self, actions: dict[str, str]) -> None:
        hand, practice = self._hand, self._hand.practice
        won = practice.outcome.won if practice.outcome else None
        names = {} if practice.hero is None else {practice.hero: "You", hand.opponent: "Solver"}
        self._felt.show(practice.table, cards=practice.cards, names=names, bottom=practice.hero, won=won)
        self._lost.figures(
            [("EV lost in this hand", chips(hand.lost), f"{rate(hand.lost_share)} of the pot")]
        )
        with self._controls.clear():
            if actions:
                numbered_buttons(actions, self._play)
            else:
                next_button("Next hand", self._on_next)

    async def _play(self, action: str) -> None:
        if self._busy:
            return
        hand, self._busy = self._hand, True
        try:
            score, actions = await asyncio.to_thread(lambda: (hand.play(action), hand.actions))
            if self.is_deleted:
                return
            self._show_score(score)
            self._draw(actions)
            if hand.is_over:
                await self._record()
        except FoldlineError as error:
            self._mistake.show(error)
        finally:
            self._busy = False

    def _show_score(self, score: "Scored") -> None:
        from foldline.render.views.solved_hand import verdict  # it loads Numba

        with self._scores, div("drill-score") as scored:
            ui.label(verdict(score)).classes("drill-verdict").props(f"data-correct={int(score.correct)}")
            Markup().set_content(mix_html(score.words, score.mix, score.evs, score.action))
            for warning in score.warnings:
                ui.label(page_text(warning, self)).classes("muted")
        scored.move(target_index=0)
