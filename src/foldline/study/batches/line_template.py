"""From the betting before the flop in a line to a spot with its board left open."""

from collections.abc import Mapping
from dataclasses import replace

from foldline.core.amounts import format_amount
from foldline.core.cards import Street, parse_board
from foldline.core.errors import LineError, concerning
from foldline.core.messages import advice
from foldline.flops.plan import ANY_FLOP, Template, split_filter
from foldline.ranges import Range, RangeLike
from foldline.solver.presets import preset
from foldline.solver.spot_file import to_document
from foldline.study.game.game import Request
from foldline.study.game.limits import by_mdf
from foldline.study.game.solver import Solver
from foldline.study.game.street_game import before, street_game, two_players
from foldline.study.inputs import read_range
from foldline.table import Line, Move

_KEYS = ("oop_range", "ip_range")
_EXAMPLE = "such as '6max 0.5/1: BTN r2.5, BB c'"
_LEFT_OUT = "Only the betting before the flop is used: the line's flop and all after it are ignored."
_SMALL_TREE = advice("The tree is the small one. {tree} picks another.")


def line_template(request: Request, solver: Solver) -> Template:
    """`solver` gives the threads, progress and stop of a preflop solve, where the ranges need one."""
    hand = request.hand()
    assert hand is not None
    line, notes = _to_the_flop(hand.line)
    flopped, names = replace(line, board=parse_board(ANY_FLOP)), line.setup.seats
    players, tree = two_players(flopped.table()), str(request.tree or "small").strip().lower()
    with concerning(argument="tree"):
        sizes = preset(tree, Street.FLOP)
    keys, warnings = dict(zip(players, _KEYS, strict=True)), list(hand.line.warnings)
    typed = {
        seat: _typed_text(given, key, warnings)
        for seat, key in keys.items()
        if (given := getattr(request, key)) is not None
    }
    narrow = "mdf" if by_mdf(request.narrow) else "solve"
    worked, assumed = _worked_out(line, [seat for seat in players if seat not in typed], narrow, solver)
    spot = street_game(flopped, Street.FLOP, dict.fromkeys(players, Range("random")), sizes).spot
    texts = {keys[seat]: text for seat, text in {**worked, **typed}.items()}
    template = Template.of(to_document(spot) | texts)
    origin = {
        "line": str(line),
        "seats": tuple(names[seat] for seat in players),
        "tree": tree,
        "narrow": narrow,
        "typed": tuple(keys[seat] for seat in typed),
        "notes": tuple(assumed),
    }
    notes += [_SMALL_TREE] * (request.tree is None)
    return replace(template, warnings=tuple(warnings), notes=tuple(notes), origin=origin, name=_name(flopped))


def _to_the_flop(whole: Line) -> tuple[Line, list[str]]:
    """Those who have yet to speak check or fold, as they do in a line that goes on to a flop."""
    line = replace(before(whole, Street.FLOP), board=())
    table, names = line.table(), line.setup.seats
    notes, spoken = [_LEFT_OUT] * bool(whole.board), {action.seat for action in line.actions}
    while (seat := table.to_act) is not None and seat not in spoken:
        move = Move.FOLD if table.why_not(Move.CHECK) else Move.CHECK
        notes.append(f"{names[seat]} has not acted, and is taken to {move.name.lower()}.")
        table.act(move)
    if table.to_act is not None or (len(table.live) < 2 and line.table().to_act is not None):
        waiting = names[line.table().hero if table.to_act is None else table.to_act]
        cause = f"The betting before the flop is not over: {waiting} is to act."
        raise LineError(cause, fix=f"End it with a call or a check, {_EXAMPLE}.", argument="line")
    if len(table.live) < 2:
        fix = f"Give a line that two players see the flop in, {_EXAMPLE}."
        raise LineError("The hand ends before the flop.", fix=fix, argument="line")
    return Line.of(table), notes


def _typed_text(typed: RangeLike, key: str, warnings: list[str]) -> str:
    """Hand classes stay as text, since they keep other hands on each flop."""
    label = key.replace("_", " ")
    if not isinstance(typed, str):
        return read_range(typed, label, (), warnings, key).text
    with concerning(label, argument=key):
        Range(typed, ANY_FLOP)
    read_range(split_filter(typed)[0], label, (), warnings, key)
    return typed


def _worked_out(
    line: Line, seats: list[int], narrow: str, solver: Solver
) -> tuple[Mapping[int, str], list[str]]:
    """The ranges that nobody typed, and what was assumed."""
    if not seats:
        return {}, []
    from foldline.study.game.line_ranges import LineRanges, mdf_ranges, rare_note  # they load Numba
    from foldline.study.game.solved_street import for_solving

    if narrow == "mdf":
        named, notes = mdf_ranges(line, seats, solver.threads)
        return {seat: hands.text for seat, hands in named.items()}, notes
    worked = LineRanges(line, solver)
    held, names = worked.held(), [line.setup.seats[seat] for seat in seats]
    for seat, name in zip(seats, names, strict=True):
        with concerning(argument="line"):
            held[seat].require_hands(f"range of {name}")
    said = f"Worked out along the line: the range of {' and '.join(names)}."
    texts = {seat: for_solving(held[seat]).text for seat in seats}
    return texts, [*rare_note(line, worked.rare), said, *worked.notes]


def _name(line: Line) -> str:
    """Such as `btn-bb-3bet-100bb`: the seats in their order before the flop, the pot and the depth."""
    setup, live = line.setup, line.table().live
    raises = sum(action.is_wager for action in line.actions)
    pot = "bomb" if setup.bomb else {0: "limped", 1: "srp"}.get(raises, f"{raises + 1}bet")
    depth = format_amount(min(setup.stacks[seat] for seat in live) / setup.bb, 0)
    return "-".join([*(setup.seats[seat] for seat in live), pot, f"{depth}bb"])
