"""Each tab's fields, filled with an example. Each gives back its size control."""

from nicegui import ui

from foldline.web.calculators.controls import (
    BETS,
    STREETS,
    SizeControl,
    more_options,
    opponents_option,
    row,
    switch,
    table_options,
)
from foldline.web.card_field import cards_field
from foldline.web.form import Form
from foldline.web.frame import Query
from foldline.web.range_field import range_field

_RAISES = {"2x": "2x", "2.5x": "2.5x", "3x": "3x", "4x": "4x", "5x": "5x", "Pot": "100%"}
_FACED = {"¼": "25%", "33%": "33%", "½": "50%", "¾": "75%", "Pot": "100%", "150%": "150%", "200%": "200%"}
_PLANNED = {"Geo": "geo", "⅓": "x(1/3)", "½": "50%", "¾": "75%", "Pot": "100%", "150%": "150%"}
_DRAWS = {4: "gutshot", 6: "two overcards", 8: "open-ended", 9: "flush draw", 15: "flush and open-ended"}
_OUTS = {str(outs): f"{outs}: {_DRAWS[outs]}" if outs in _DRAWS else str(outs) for outs in range(1, 26)}
_STREETS_LEFT = {"4": "Preflop", "3": "Flop", "2": "Turn", "1": "River"}


def bluff(form: Form, given: Query) -> SizeControl:
    size = _pot_and_bet(form)
    form.text("folds", "They fold", hint="your read, such as 45%")
    _bet_options(form, given)
    return size


def semi_bluff(form: Form, given: Query) -> SizeControl:
    size = _pot_and_bet(form, "100%")
    panels = switch(form, "source", "Your equity comes from", {"typed": "Type equity", "cards": "From cards"})
    with panels["typed"]:
        form.text("equity", "Equity when called", "20%")
    with panels["cards"]:
        cards_field(form, "hand", "Your hand", "Ah5h", most=2, taken=lambda: form.values.get("board", ""))
        cards_field(form, "board", "Board", "Kh9h4c2s", taken=lambda: form["hand"])
        range_field(form, "calls", "They call with", "99+,44,AK,KQ,KJ,KTs", board=lambda: form["board"])
    form.text("folds", "They fold", "40%")
    _bet_options(form, given)
    return size


def raising(form: Form, given: Query) -> SizeControl:
    with row():
        _pot(form, "Pot before their bet")
        form.text("facing", "Their bet", "50%").classes("calc-large")
    size = SizeControl(form, "size", "Raise to", "3x", _RAISES, "150, 3x, 75%")
    with row():
        form.choice("street", "Street", STREETS, "flop")
        form.text("villain_equity", "Equity to deny", hint="such as 30%")
        form.text("equity", "Equity when called", hint="none")
        form.text("folds", "They fold", hint="such as 55%")
    with more_options(form, given):
        table_options(form)
        _invested(form)
        opponents_option(form)
    return size


def calling(form: Form, given: Query) -> SizeControl:
    _pot(form, "Pot before their bet")
    size = SizeControl(form, "facing", "Their bet", "50%", _FACED, "40, 75%")
    panels = switch(
        form, "source", "You have", {"equity": "Equity", "outs": "A draw", "bluffs": "Bluff-catcher"}
    )
    with panels["equity"]:
        form.text("equity", "Your equity", "30%")
    with panels["outs"], row():
        form.choice("outs", "Outs", _OUTS, "9")
        form.choice("street", "Street", {"flop": "Flop", "turn": "Turn"}, "flop")
    with panels["bluffs"]:
        form.text("bluffs", "Their share of bluffs", "20%")
    with more_options(form, given):
        table_options(form)
        _invested(form)
    return size


def chart(form: Form, given: Query) -> SizeControl:
    size = _pot_and_bet(form)
    form.text("sizes", "Sizes in the table, one on each line", hint="25% to 300% of the pot", lines=True)
    with more_options(form, given):
        table_options(form)
    return size


def plan(form: Form, given: Query) -> SizeControl:
    with row():
        _pot(form)
        form.text("stack", "Stack behind", "1300").classes("calc-large")
    size = SizeControl(form, "size", "First bet", "geo", _PLANNED, "geo, 75%, x(2/3)")
    ui.label("geo bets the same share on each street, to be all-in on the river.").classes("muted")
    form.choice("streets", "Starting on", _STREETS_LEFT, "3")
    form.text("sizes", "Later bets, one on each line", hint="the same again", lines=True)
    with more_options(form, given):
        form.text("bb", "Big blind")
    return size


def _pot(form: Form, label: str = "Pot") -> None:
    form.text("pot", label, "100").classes("calc-large")


def _pot_and_bet(form: Form, size: str = "50%") -> SizeControl:
    _pot(form)
    return SizeControl(form, "size", "Your bet", size, BETS, "40, 75%, pot*2/3")


def _bet_options(form: Form, given: Query) -> None:
    with more_options(form, given):
        table_options(form)
        form.choice("street", "Street", {"": "Any", **STREETS}, "")
        opponents_option(form)


def _invested(form: Form) -> None:
    form.text("invested", "You have in", hint="on this street")
    form.text("villain_invested", "They had in", hint="before this bet")
