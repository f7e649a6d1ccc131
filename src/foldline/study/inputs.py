"""Reading a command's cards and ranges, so that an error names the argument."""

from foldline.core.cards import Cards, CardsLike, parse_board, parse_hand, require_distinct
from foldline.core.errors import CardError, concerning, quoted
from foldline.ranges import Range, RangeLike
from foldline.ranges.combos import CELL_COMBOS, CELL_NAMES, COMBO_NAMES

_CLASSES = dict(zip(map(str.lower, CELL_NAMES), CELL_COMBOS, strict=True))


def read_board(board: CardsLike) -> Cards:
    with concerning("board", argument="board"):
        return parse_board(board)


def read_hand(hand: CardsLike, board: Cards) -> Cards:
    """Before the flop suits do not matter, so a class such as `KTo` stands for one of its combos."""
    if isinstance(hand, str) and (combos := _combos_of_class(hand)):
        hand = next((combo for combo in combos if not set(parse_hand(combo)) & set(board)), combos[0])
        if board:
            cause = "After the flop the suits matter, so give both cards."
            raise CardError(cause, fix=f"Such as {hand}.", argument="hand")
    with concerning("hand", argument="hand"):
        cards = parse_hand(hand)
    with concerning(argument="hand"):
        require_distinct(hand=cards, board=board)
    return cards


def _combos_of_class(typed: str) -> list[str]:
    text = typed.strip().lower().replace("10", "t")
    for name in (text, text[1::-1] + text[2:]):
        if name in _CLASSES:
            return [COMBO_NAMES[combo] for combo in _CLASSES[name]]
        if f"{name}s" in _CLASSES:
            raise CardError(f"{quoted(typed)} may be suited or not.", fix="Add s or o.", argument="hand")
    return []


def read_range(typed: RangeLike, name: str, board: Cards, warnings: list[str], argument: str = "") -> Range:
    """A range with at least one hand on this board. Its warnings are added to `warnings`."""
    with concerning(name, argument=argument):
        hands = Range.of(typed, board)
    with concerning(argument=argument):
        hands.require_hands(name, board)
    warnings += [f"{name}: {warning}" for warning in hands.warnings]
    return hands


def read_calls(typed: RangeLike, board: Cards, warnings: list[str]) -> Range:
    """The hands that call. If it `is_filter`, it keeps those classes of whatever the opponent holds."""
    said: list[str] = []
    calls = read_range(typed, "calling range", board, said, "calls")
    if not calls.is_filter:
        warnings += said
    return calls


def only(hand: Cards) -> Range:
    """The range that holds this one hand."""
    return Range("".join(map(str, hand)))
