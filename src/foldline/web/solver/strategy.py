"""A strategy as pictures: the 13x13 grid, the combos of one starting hand, and the mix of one combo."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

from nicegui import ui

from foldline.core.cards import Cards, parse_cards
from foldline.ranges.combos import CELL_COMBOS, CELL_NAMES, CELL_OF, COMBO_NAMES, index_of
from foldline.render.blocks import Cell, Grid, Key
from foldline.render.views.node import action_keys, chips, rate, strategy_grid
from foldline.solver.node import HandPlay, NodeReport
from foldline.web.figures import Markup, cards_html, table_html

_THINNEST = 0.06  # of a cell's height, so that a rare hand stays visible
_POINT = """(event) => {
  const cell = event.target.closest("[data-cell]"), grid = cell?.parentNode;
  if (!cell || cell.tabIndex === 0) return;
  grid.querySelector("[tabindex='0']").tabIndex = -1;
  cell.tabIndex = 0;
  emit(cell.dataset.cell);
}"""


class ComboPanel(Markup):
    """Each combo of one starting hand: its strategy, equity and EVs."""

    def show(self, node: NodeReport, cell: str) -> None:
        keys = action_keys(node)
        names = [COMBO_NAMES[combo] for combo in CELL_COMBOS[CELL_NAMES.index(cell)]]
        held = [name for name in names if name in node.hands and node.hands[name].weight > 0]
        combos = "".join(_combo(name, node.hands[name], keys) for name in held)
        said = "frequency and EV of each action" if held else "is not in the range here"
        self.content = (
            f'<div class="sv-combos-title"><b>{cell}</b> <span class="muted">{said}</span></div>'
            f'<div class="sv-combos" tabindex="0" role="group" aria-label="Combos">{combos}</div>'
        )


class HandGrid(ui.element):
    """A bar's width is how often the action is taken, and its height how much of the hand comes here."""

    def __init__(self, point: Callable[[str], None]) -> None:
        """`point` is told of the hand that is pointed at."""
        super().__init__("div")
        self._point, self._cell = point, ""
        with self:
            self._cells = Markup()
        for gesture in ("mouseover", "focusin", "click"):
            self.on(gesture, lambda event: self._point_at(event.args), js_handler=_POINT)

    def draw(self, grid: Grid, ringed: str = "") -> None:
        held = [name for name, cell in zip(CELL_NAMES, grid.cells, strict=True) if cell.presence >= _THINNEST]
        chosen = ringed or (self._cell if self._cell in held else next(iter(held), CELL_NAMES[0]))
        cells = "".join(
            _cell(name, cell, grid.keys, chosen=name == chosen, ringed=name == ringed)
            for name, cell in zip(CELL_NAMES, grid.cells, strict=True)
        )
        self._cells.content = (
            f'<div class="sv-grid" data-arrows role="group" aria-label="Strategy by hand">{cells}</div>'
            f'<p class="sv-legend">{"".join(f"<span>{key_html(key)}</span>" for key in grid.keys)}'
            "Rarer hands have lower bars.</p>"
        )
        self._point_at(chosen)

    def _point_at(self, cell: object) -> None:
        if isinstance(cell, str) and cell in CELL_NAMES:
            self._cell = cell
            self._point(cell)


class StrategyGrid(HandGrid):
    """The grid of a decision after the flop."""

    def __init__(self) -> None:
        super().__init__(self._show_combos)
        self.combos: ComboPanel | None = None  # it follows the hand that is pointed at
        self._node: NodeReport | None = None

    def show(self, node: NodeReport, hand: Cards = ()) -> None:
        """`hand` is ringed and chosen, even when the solver hardly ever brings it here."""
        self._node = node
        self.draw(strategy_grid(node), CELL_NAMES[CELL_OF[index_of(*hand)]] if hand else "")

    def _show_combos(self, cell: str) -> None:
        if self._node and self.combos:
            self.combos.show(self._node, cell)


def bars(shares: Iterable[float], keys: Sequence[Key], height: float = 1) -> str:
    """Actions side by side, the largest wager first."""
    parts = [
        f'<i style="width:{share:.1%};background:{key.colour}"></i>'
        for share, key in zip(shares, keys, strict=True)
        if share >= 0.0005
    ]
    return f'<span class="sv-bars" style="height:{height:.0%}">{"".join(reversed(parts))}</span>'


def key_html(key: Key) -> str:
    return f'<i class="fl-key" style="background:{key.colour}"></i>{escape(key.label)}'


def frequencies_html(node: NodeReport) -> str:
    """How often the whole range takes each action. It is also the key to the grid's colours."""
    keys, shares = action_keys(node), [node.frequencies[action] for action in node.actions]
    said = "".join(
        f"<span>{key_html(key)} <b>{rate(share, 0)}</b></span>"
        for key, share in zip(keys, shares, strict=True)
    )
    return f'<div class="sv-track sv-whole">{bars(shares, keys)}</div><div class="sv-keys">{said}</div>'


def _cell(name: str, cell: Cell, keys: Sequence[Key], *, chosen: bool, ringed: bool) -> str:
    drawn, said = "", "not in the range"
    if cell.shares:
        drawn = bars(cell.shares, keys, max(cell.presence, _THINNEST))
        said = ", ".join(
            f"{key.label} {rate(share, 0)}" for key, share in zip(keys, cell.shares, strict=True)
        )
    mark = f"<small>{escape(cell.mark)}</small>" if cell.shares else ""
    return (
        f'<button type="button" class="{"sv-held" if cell.shares else ""}" data-cell="{name}"'
        f"{' data-hero' * ringed}"
        f' tabindex="{0 if chosen else -1}" aria-label="{name}: {escape(said)}">{drawn}<b>{name}</b>{mark}'
        "</button>"
    )


def _combo(name: str, hand: HandPlay, keys: Sequence[Key]) -> str:
    rows = "".join(
        f"<tr><th>{key_html(key)}</th><td>{rate(share, 0)}</td><td>{chips(hand.evs[action])}</td>"
        + (f"<td>{chips(hand.prize_evs[action])} in prizes</td></tr>" if hand.prize_evs else "</tr>")
        for key, (action, share) in zip(keys, hand.strategy.items(), strict=True)
    )
    return (
        f'<div class="sv-combo" data-combo="{name}"><header>{cards_html(parse_cards(name))}'
        f"<span>Equity <b>{rate(hand.equity, 0)}</b><br>EV <b>{chips(hand.ev)}</b></span>"
        f"<span>Reach<br>{rate(hand.weight, 0)}</span></header>"
        f'<div class="sv-track">{bars(hand.strategy.values(), keys)}</div><table>{rows}</table></div>'
    )


def mix_html(
    words: Mapping[str, str],
    mix: Mapping[str, float],
    evs: Mapping[str, float | None],
    played: str,
    prize_evs: Mapping[str, float | None] | None = None,
    write: Callable[[float | None], str] = chips,
) -> str:
    """A row for each action. All the mappings are by action."""
    rows = [
        (
            escape(said) + " <em>played</em>" * (action == played),
            f'<span class="mix-share" style="--share:{mix[action]:.1%}">{rate(mix[action], 0)}</span>',
            write(evs[action]),
            *([chips(prize_evs[action])] if prize_evs else []),
        )
        for action, said in words.items()
    ]
    marks = (
        f'data-action="{escape(action)}"' + " aria-current=true" * (action == played) for action in words
    )
    return table_html(
        ("Action", "Solver", *(("Chip EV", "Prize EV") if prize_evs else ("EV",))),
        rows,
        "sv-table mix",
        marks,
    )
