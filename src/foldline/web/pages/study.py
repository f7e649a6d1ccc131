"""The Study page: one hand, and under it a tab for each question about it."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from foldline.web.form import Form
from foldline.web.frame import Query, card, div, page
from foldline.web.messages import STUDY_TABS
from foldline.web.study.answer_tab import answer_tab
from foldline.web.study.builder import Builder
from foldline.web.study.flops_tab import flops_tab
from foldline.web.study.hand import READ_FROM, Hand
from foldline.web.study.holdings import Holdings
from foldline.web.study.opening import ADDRESSES, first_values, look_up
from foldline.web.study.read_tab import read_tab
from foldline.web.study.review_tab import ReviewTab
from foldline.web.study.sizes_tab import sizes_tab
from foldline.web.study.solver_tab import SolverTab
from foldline.web.study.strip import Strip

_BUILDERS: dict[str, Callable[[Form, Hand], object]] = {
    "answer": answer_tab,
    "solver": SolverTab,
    "sizes": sizes_tab,
    "review": ReviewTab,
    "read": read_tab,
    "flops": flops_tab,
}
_TREES = {"": "Auto", "small": "Small", "standard": "Standard", "large": "Large"}
_METHODS = {"no": "Quick", "yes": "Solve exactly"}


class _Study:
    def __init__(self, path: str, query: Query) -> None:
        self._form = form = Form("spot", first_values(path, query), home="/study")
        form.add("tab", ui.input().classes("hidden"), "answer", allowed=STUDY_TABS)
        self._hand = hand = Hand(form)
        with div("stack") as self._top:
            self._strip = Strip(hand.go)
            with card("", "study-hand"):
                Builder(form, hand)
                Holdings(form, hand)
        self._bar()
        form.foot()
        self._panels = {tab: div("stack").props("role=tabpanel") for tab in _BUILDERS}
        form.watch(self._follow)
        self._follow()
        form.live(
            lambda values: (values, *look_up(values)), lambda found: hand.read(*found), self._strip, READ_FROM
        )

    def _bar(self) -> None:
        form = self._form
        with div("study-bar"):
            with div("tabs").props("role=tablist"):
                self._tabs = {
                    tab: ui.html(tab.title(), sanitize=False, tag="button").on(
                        "click", partial(self._open, tab), []
                    )
                    for tab in _BUILDERS
                }
            with div("study-options"):
                self._tree = form.choice("tree", _TREES, "", label="Tree")
                self._exact = form.choice("exact", _METHODS, "no", label="A flop")
                self._target = form.text("target", hint="Auto", label="Target")

    def _open(self, tab: str) -> None:
        if tab != self._form["tab"]:
            self._form.new_entry()
            self._form["tab"] = tab

    def _follow(self) -> None:
        form, chosen = self._form, self._form["tab"]
        form.words.command = STUDY_TABS[chosen]
        for tab, panel in self._panels.items():
            panel.visible = tab == chosen
            self._tabs[tab].props.update({"role": "tab", "aria-selected": str(panel.visible).lower()})
            if panel.visible and not panel.default_slot.children:
                with panel:
                    _BUILDERS[tab](form, self._hand)
        # A game that was typed or saved with no line has nothing to do with the hand.
        is_apart = chosen == "solver" and (form["saved"] or form["setup"] != "line")
        self._top.visible = not is_apart or bool(form["solved"])
        self._exact.visible, self._target.visible = chosen != "answer", chosen not in ("answer", "review")
        self._tree.visible = self._target.visible and not is_apart
        if self._hand.is_read:
            self._strip.show(self._hand.line, self._hand.whole)


for _path in ADDRESSES:
    page(_path, "Study", under="/study")(partial(_Study, _path))
