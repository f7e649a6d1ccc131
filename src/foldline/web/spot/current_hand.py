"""The hand on the page: where it stands, where it has been, and what each seat holds."""

from contextlib import suppress

from foldline.core.cards import Cards, format_cards, parse_hand
from foldline.core.errors import FoldlineError
from foldline.study.game.hand import FoundHand
from foldline.study.line_building import last_decision, leads_to
from foldline.table import Line
from foldline.web.form import Form

MAX_UNDO = 200

_EMPTY_TABLE = "6max 0.5/1"


class CurrentHand:
    """The fields speak of the player to act, so a click that passes the turn swaps what they hold."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self.line = Line.parse(_EMPTY_TABLE)
        self._text: str | None = None
        self.names: dict[int, str] = {}
        self._hands: dict[int, str] = {}  # of the seats that the fields do not speak of
        self._ranges: dict[int, str] = {}
        self._calls: dict[int, str] = {}
        self._earlier: list[tuple[Line, str]] = []
        form.hidden("whole")  # the hand that the line was cut from, so that it can be replayed
        form.hidden("tournament")  # its history said so, which a line cannot

    @property
    def whole(self) -> Line:
        """The line with any later actions that were stepped back from."""
        with suppress(FoldlineError):
            if leads_to(self.line, whole := Line.parse(self._form["whole"])):
                return whole
        return self.line

    @property
    def cards(self) -> dict[int, Cards]:
        """The hole cards that are known, by seat."""
        hands, known = dict(self._hands), {}
        if (hero := last_decision(self.line).table().to_act) is not None:
            hands[hero] = self._form["hand"]
        for seat, typed in hands.items():
            with suppress(FoldlineError):
                known[seat] = parse_hand(typed)
        return known

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier or self.line.actions)

    @property
    def is_read(self) -> bool:
        """Whether `line` is what its field says. It is not just after a key, or while there is a mistake."""
        return self._text == self._form["line"]

    def read(self, text: str, pasted: FoundHand) -> bool:
        """Follow the line's field, unless it has moved on from `text` meanwhile."""
        if text != self._form["line"]:
            return False
        if pasted.players:
            decision = pasted.last_decision()
            self.start(pasted.line.up_to(-1 if decision is None else decision), pasted)
            return True
        if pasted.line.setup != self.line.setup:
            self._forget_seats()
            if self._text is not None:  # not as the page opens
                self._form["tournament"] = ""
        self.line, self._text = pasted.line, text
        return True

    def start(self, line: Line, history: FoundHand | None = None) -> None:
        """Begin another hand."""
        self._remember()
        self._forget_seats()
        if history:
            self.names = {line.setup.seat(seat): name for seat, name in history.players.items()}
            self._hands = {
                line.setup.seat(seat): format_cards(cards) for seat, cards in history.cards.items()
            }
        else:
            self._form.fill(prizes="", others="")  # or they would override the new line's own
        self._form["from"] = ""
        self._form["tournament"] = "yes" if history and history.tournament else ""
        self._enter(line, str(history.line) if history else "")

    def go(self, line: Line) -> None:
        """Move to another point of this hand."""
        if line != self.line:
            whole = self.whole
            self._remember()
            self._leave()
            self._enter(line, str(whole) if line != whole and leads_to(line, whole) else "")

    def undo(self) -> None:
        """Take back the last click, or with none to take back, the last action."""
        if not self.can_undo:
            return
        line, whole = self._earlier.pop() if self._earlier else (self.line.up_to(-1), "")
        self._leave()
        if line.setup != self.line.setup:
            self._forget_seats()
        self._enter(line, whole)

    def _forget_seats(self) -> None:
        self.names, self._hands, self._ranges, self._calls = {}, {}, {}, {}

    def _remember(self) -> None:
        self._earlier = [*self._earlier[1 - MAX_UNDO :], (self.line, self._form["whole"])]

    def _owners(self) -> list[tuple[str, dict[int, str], int]]:
        """Each field that belongs to a seat, where it is kept meanwhile, and the seat."""
        table = last_decision(self.line).table()
        if table.to_act is None:
            return []
        return [
            ("hand", self._hands, table.hero),
            ("hero_range", self._ranges, table.hero),
            ("villain_range", self._ranges, table.opponent()),
            ("calls", self._calls, table.opponent()),
        ]

    def _leave(self) -> None:
        for name, kept, seat in self._owners():
            kept[seat] = self._form[name]

    def _enter(self, line: Line, whole: str) -> None:
        self.line = line
        for name, kept, seat in self._owners():
            self._form[name] = kept.pop(seat, "")
        self._form["whole"] = whole
        self._form["line"] = self._text = str(line)
