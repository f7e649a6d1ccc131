"""Whose hands the page shows, the user's or the samples, and the links that lead on from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from foldline.core.amounts import format_rate
from foldline.core.cards import Cards, format_cards
from foldline.history.records import StoredHand
from foldline.history.store import StoredDecision
from foldline.study.game.solved_street import can_be_solved
from foldline.study.leaks.report_rows import Row
from foldline.study.leaks.samples import sample_store
from foldline.table import Line
from foldline.web.form import Values, filled
from foldline.web.frame import link


@dataclass(frozen=True)
class Source:
    """Other pages know only the user's store, so a sample goes to them as its line."""

    samples: bool

    def db(self) -> Path | None:
        """It may fill the samples' store, so call it away from the event loop."""
        return sample_store() if self.samples else None

    def chosen(self, values: Values, names: Sequence[str]) -> dict[str, Any]:
        return {"db": self.db(), **filled(values, *names)}

    def link(self, **query: object) -> str:
        return link("/hands", samples="yes" if self.samples else None, **query)

    def study(self, hand: StoredHand, seat: str | None, cards: Cards, **query: object) -> str:
        if self.samples or seat != hand.hero_seat:
            return study_line(hand.line, seat, cards, **query)
        return link("/study", stored=hand.key, **query)

    def row_links(self, row: Row, hands: Sequence[StoredDecision]) -> dict[str, str]:
        if not self.samples:
            return {"Exploit": link("/study", tab="read", row=row.id), "Drill": link("/drill", row=row.id)}
        line = next((each.line for each in hands if each.line.board and can_be_solved(each.line)), None)
        if line is None or row.bluffs:
            return {}
        read = {"read": f"folds {format_rate(row.fold_rate)}", "sample": row.count}
        return {"Exploit": link("/study", tab="read", line=line, **read), "Drill": link("/drill", line=line)}


def study_line(line: Line, seat: str | None, cards: Cards, **query: object) -> str:
    held = {f"cards_{seat}": format_cards(cards)} if len(cards) == 2 else {}
    return link("/study", line=line, **held, seat=seat, **query)
