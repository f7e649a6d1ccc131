"""The Ranges page: the editor at full size."""

from nicegui import ui

from foldline.core.cards import parse_board
from foldline.core.errors import FoldlineError
from foldline.web.card_field import cards_field
from foldline.web.figures import Markup
from foldline.web.form import Form
from foldline.web.frame import Query, card, page
from foldline.web.range_editor import RangeEditor
from foldline.web.range_field import RANGE_HINT

_EXAMPLE_BOARD = "Kh7h2c"  # not the field's default: a link that gives only a range means no board


@page("/ranges", "Ranges", order=3)
def ranges(query: Query) -> None:
    form = Form(query)
    with card(), ui.element("div").classes("range-inputs"):
        with ui.element("div").classes("field range-text"):
            box = ui.textarea("Range", placeholder=RANGE_HINT)
            box.props("outlined dense stack-label rows=2 spellcheck=false autocapitalize=off")
            form.add("range", box, "btn-open")
        cards_field(form, "board", "Board").props("placeholder=Kh7h2c")
        faces = Markup()
    shown: dict[str, ui.label] = {}

    def complain(name: str, error: FoldlineError | None) -> None:
        if error:
            shown[name] = form.blame(error, name)
        elif name in shown:
            shown.pop(name).text = ""

    def show_board() -> None:
        try:
            faces.cards(parse_board(form["board"]))
            complain("board", None)
        except FoldlineError as error:
            faces.cards(())
            complain("board", error)
        editor.refresh()

    with card():
        editor = RangeEditor(box, lambda: form["board"], lambda error: complain("range", error))
    if not query:
        form["board"] = _EXAMPLE_BOARD
    form.watch(show_board, ["board"])
    show_board()
