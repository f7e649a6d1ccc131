"""How the solver plays one hand, beside what the player did."""

from collections.abc import Mapping
from html import escape

from foldline.render.views.node import chips, rate


def mix_html(
    words: Mapping[str, str], mix: Mapping[str, float], evs: Mapping[str, float | None], played: str
) -> str:
    """A row for each action. All three mappings are by action."""
    rows = "".join(
        f'<tr data-action="{escape(action)}"{" aria-current=true" * (action == played)}>'
        f'<th scope="row">{escape(said)}{" <em>played</em>" * (action == played)}</th>'
        f'<td><span class="mix-share" style="--share:{mix[action]:.1%}">{rate(mix[action], 0)}</span></td>'
        f"<td>{chips(evs[action])}</td></tr>"
        for action, said in words.items()
    )
    head = "".join(f'<th scope="col">{name}</th>' for name in ("Action", "Solver", "EV"))
    return f'<table class="sv-table mix"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
