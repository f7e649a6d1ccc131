"""Keeping a text box and the painted grid in step. The text is the range: only an edit rewrites it."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import asdict

from nicegui import background_tasks, ui
from nicegui.events import GenericEventArguments

from foldline.core.cards import Cards, parse_board
from foldline.core.errors import CardError, FoldlineError
from foldline.ranges.combos import CELL_COMBOS, CELL_NAMES, COMBO_NAMES
from foldline.ranges.ranking import RANKING_NAME
from foldline.study.cards.range_editing import RangeSheet, painted, range_sheet
from foldline.web.messages import page_text
from foldline.web.range_editor.exchange import Exporter, NamedRanges

UNDO_STEPS = 100


def board_if_valid(text: str) -> Cards:
    """No board while it is half typed: its own field says what is wrong."""
    try:
        return parse_board(text)
    except CardError:
        return ()


class _Painter(ui.element, component="painter.js"):
    def __init__(self) -> None:
        super().__init__()
        self.props.update(names=CELL_NAMES, cells=CELL_COMBOS, hands=COMBO_NAMES, ranking=RANKING_NAME)

    def show(self, sheet: RangeSheet) -> None:
        self.props["sheet"] = {
            "weights": sheet.report.range.weights.tolist(),
            "combos": sheet.report.combos,
            "share": sheet.report.share,
            "warnings": [page_text(warning, self) for warning in sheet.report.warnings],
            "blocked": sheet.blocked,
            "classes": [asdict(row) for row in sheet.classes],
        }


class RangeEditor:
    """Edits the range in `box`. `show_mistake` is given its mistake, or None when it has none."""

    def __init__(
        self, box: ui.input, board: Callable[[], str], show_mistake: Callable[[FoldlineError | None], object]
    ) -> None:
        self._box, self._board, self._show_mistake = box, board, show_mistake
        self._text = box.value or ""
        self._drawn = ""  # the last text that could be read, which is what the grid shows
        self._past: deque[str] = deque(maxlen=UNDO_STEPS)
        self._future: deque[str] = deque()
        self._gesture: str | None = None
        self._lock = asyncio.Lock()  # edits run in a thread, and must land in order
        self._waiting = False
        with _Painter() as self._painter:
            self._named = NamedRanges(self.settled, lambda: board_if_valid(board()), self._replace)
            self._exporter = Exporter(lambda: (self._drawn, board_if_valid(board())))
        self._painter.on("paint", self._paint)
        self._painter.on("top", self._top, throttle=0.08)
        self._painter.on("clear", self._clear)
        self._painter.on("undo", lambda: self._step(self._past, self._future))
        self._painter.on("redo", lambda: self._step(self._future, self._past))
        box.on_value_change(lambda: self._replace(box.value or "", "typing"))
        self.refresh()

    def refresh(self) -> None:
        """Draw the range again, as after a change of board."""
        if not self._waiting:
            self._waiting = True
            background_tasks.create(self._refresh())

    async def settled(self) -> str:
        """The text, once every stroke made so far is in it."""
        async with self._lock:
            return self._text

    async def _refresh(self) -> None:
        async with self._lock:
            self._waiting = False
            await self._draw()
        await self._exporter.refresh()

    async def _draw(self) -> None:
        text, mistake = self._text, None
        try:
            sheet = await asyncio.to_thread(range_sheet, text, board_if_valid(self._board()))
        except FoldlineError as error:
            mistake = error
        if self._painter.is_deleted:
            return
        if mistake is None:
            self._drawn = text
            self._painter.show(sheet)
            self._named.mark(sheet.report.range.name)
        self._painter.props.update(stale=bool(mistake), past=len(self._past), future=len(self._future))
        self._show_mistake(mistake)

    async def _paint(self, event: GenericEventArguments) -> None:
        stroke = event.args
        async with self._lock:
            before, board = self._text, board_if_valid(self._board())
            try:
                text = await asyncio.to_thread(painted, before, board, stroke["combos"], stroke["weight"])
            except FoldlineError as error:
                self._show_mistake(error)
            else:
                if self._text == before:  # what was typed meanwhile is newer
                    self._replace(text)
                await self._draw()
            self._painter.props["landed"] = stroke["number"]

    async def _clear(self) -> None:
        async with self._lock:
            self._replace("")

    def _top(self, event: GenericEventArguments) -> None:
        self._replace(f"{event.args}%" if event.args else "", "sliding")

    def _replace(self, text: str, gesture: str | None = None) -> None:
        """A run of one `gesture`, such as typing, is one step to undo."""
        if text == self._text:
            return
        if gesture is None or gesture != self._gesture:
            self._past.append(self._text)
        self._future.clear()
        self._hold(text, gesture)

    async def _step(self, source: deque[str], target: deque[str]) -> None:
        async with self._lock:
            if source:
                target.append(self._text)
                self._hold(source.pop(), None)

    def _hold(self, text: str, gesture: str | None) -> None:
        self._text, self._gesture = text, gesture
        self._box.value = text
        self._named.forget_saving()
        self.refresh()
