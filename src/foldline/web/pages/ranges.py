"""The Ranges page: the editor at full size."""

from foldline.core.cards import parse_board
from foldline.core.errors import FoldlineError
from foldline.web.card_field import cards_field
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.frame import Query, card, div, page
from foldline.web.range_editor.editor import RangeEditor
from foldline.web.range_field import range_text

_EXAMPLE = "btn-open"
_EXAMPLE_BOARD = "Kh7h2c"  # not the field's default: a link that gives only a range means no board
_NO_DEFAULT = " "  # no value is this, so the address keeps the range: an empty one would open the example


@page("/ranges", "Ranges")
def ranges(query: Query) -> None:
    form = Form("range", {"range": _EXAMPLE, **(query or {"board": _EXAMPLE_BOARD})})
    with card(), div("range-inputs"):
        with div("field"):
            box = form.add("range", range_text(form.label("range"), form.given("range")), _NO_DEFAULT)
        cards_field(form, "board").props("placeholder=Kh7h2c")
        faces = Markup()

    def show_board() -> None:
        try:
            faces.cards(parse_board(form["board"]))
            form.mistakes["board"].show(None)
        except FoldlineError as error:
            faces.cards(())
            form.mistakes["board"].show(error)
        editor.refresh()

    with card():
        editor = RangeEditor(box, lambda: form["board"], form.mistakes["range"].show)
    form.watch(show_board, ["board"])
    show_board()
