"""Reading a command's cards and ranges, so that an error names the argument."""

from foldline.core.cards import Cards, CardsLike, parse_board, parse_hand, require_distinct
from foldline.core.errors import concerning
from foldline.ranges import Range, RangeLike


def read_board(board: CardsLike) -> Cards:
    with concerning("board", argument="board"):
        return parse_board(board)


def read_hand(hand: CardsLike, board: Cards) -> Cards:
    with concerning("hand", argument="hand"):
        cards = parse_hand(hand)
    with concerning(argument="hand"):
        require_distinct(hand=cards, board=board)
    return cards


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
