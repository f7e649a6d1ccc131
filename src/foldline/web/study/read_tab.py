"""The Read tab: a read on a player, and the strategy before and after it."""

from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.core.errors import AmountError, FoldlineError
from foldline.render.views import exploit as words
from foldline.study.game.hand import FoundHand
from foldline.study.reads.exploit import Exploit, exploit
from foldline.study.reads.exploit_place import line_to_wager
from foldline.table import Line
from foldline.web.figures import Markup, remarks
from foldline.web.form import Form
from foldline.web.frame import card, div, headline
from foldline.web.jobs import Run
from foldline.web.solver.strategy import ComboPanel, StrategyGrid, frequencies_html
from foldline.web.solving import Question, Solving
from foldline.web.study.hand import Hand

_READS = ("folds 70%", "folds 25%", "never bluffs", "bluffs 50%")
_USUAL_SIZE = "75%"


def read_tab(form: Form, hand: Hand) -> None:
    def question() -> Question | None:
        if not hand.is_on("read"):
            return None
        table = hand.line.table()
        needs_size = table.to_act is not None and not table.to_call
        size = form["size"] or (_USUAL_SIZE if needs_size else None)
        size_box.visible, row_box.visible, about.text = bool(size), bool(form["row"]), _whom(hand.line, size)
        read_box.props["placeholder"] = "The row's figure" if form["row"] else "folds 70% to this bet"
        return hand.game() | {name: form[name] or None for name in ("read", "sample", "row")} | {"size": size}

    async def take(read: str) -> None:
        read_box.value = read
        await solving.run()

    solving = Solving(form, question, _exploited, _show)
    with solving.fields("Read", "Exploit", "Give a read to see the strategy before and after it."):
        about = ui.label().props("data-whom")
        read_box = form.text("read")
        with div("quick"):
            for read in _READS:
                ui.button(read, color=None, on_click=partial(take, read)).props("flat dense")
        with div("fields"):
            form.text("sample", hint="Times seen")
            size_box = form.text("size", hint=_USUAL_SIZE)
        row_box = form.text("row")


def _whom(line: Line, size: str | None) -> str:
    with suppress(FoldlineError):  # the solve says what is wrong
        faced = line_to_wager(FoundHand(line), "folds", size, None)
        table, seats = faced.table(), line.setup.seats
        if not (wagers := [action for action in faced.actions if action.is_wager]):
            return ""
        wager = wagers[-1]
        bettor, amount = seats[wager.seat], format_amount(wager.total)
        played = f"raises to {amount}" if wager.kind == "r" else f"bets {amount}"
        return f"{bettor} {played}. “Folds” is a read on {seats[table.hero]}, and “bluffs” one on {bettor}."
    return ""


def _exploited(question: Question, run: Run[Any]) -> Exploit:
    if (sample := question["sample"]) and not (sample.isdecimal() and len(sample) < 10):
        raise AmountError("Sample must be a whole number.", text=sample, argument="sample")
    return exploit(**{**question, "sample": sample and int(sample)}, progress=run.progress, stop=run.stop)


def _show(result: Exploit) -> None:
    with card():
        headline(words.headline(result))
        Markup().figures(words.figures(result))
        Markup().blocks([words.summary(result), *remarks(result.warnings)])
    with div("pair"):
        for title, node in (("at equilibrium", result.before), ("against the read", result.after)):
            with card(f"{result.hero} {title}"):
                Markup().set_content(frequencies_html(node))
                grid = StrategyGrid()
                with ui.expansion("Combos").props("dense"):
                    grid.combos = ComboPanel()
                grid.show(node)
    with div("pair"):
        with card("What changes"):
            Markup().blocks([words.change_grid(result)])
        with card("By action and by hand"):
            Markup().blocks([words.action_table(result), words.class_table(result)])
    if notes := remarks(notes=result.notes):
        with card("What this assumes"):
            Markup().blocks(notes)
