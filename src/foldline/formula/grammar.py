"""From a formula's text to its tree: the tokens, then the grammar."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from foldline.core.amounts import CURRENCY_SIGNS, parse_amount
from foldline.core.errors import AmountError, FormulaError, did_you_mean, quoted
from foldline.formula.names import IN_BLINDS, UNITS, canonical
from foldline.formula.tree import Chain, Link, Node, Number, Operation, Place, Variable, is_operation, walk

if TYPE_CHECKING:
    from lark import Lark

MAX_CHARACTERS = 2000
MAX_NESTING = 50
FUNCTIONS = {"min": "min(a,b)", "max": "max(a,b)", "round": "round(a,step)", "if": "if(test,a,b)"}

_LOOK_ALIKES = str.maketrans("хХ×−", "xx*-")
_KEYWORDS = ("x", "bb", "allin", "geo", "not", "and", "or")
_KINDS = {
    **{word: word.upper() for word in _KEYWORDS},
    **dict.fromkeys(FUNCTIONS, "FUNCTION"),
    **dict.fromkeys(("<", "<=", ">", ">=", "=", "<>"), "COMPARE"),
    "+": "PLUS",
    "-": "MINUS",
    "*": "SCALE",
    "/": "SCALE",
    "^": "POWER",
    "#": "HASH",
    "(": "OPEN",
    ")": "CLOSE",
    ",": "COMMA",
}
_SYNONYMS = {"==": "=", "!=": "<>"}
_WORD = re.compile(r"[pP]%|[A-Za-z_]+|[<>=!]=|<>|\[[^\[\]]*\]|\S")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_SPLIT_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},0[0-9]{2}(?![0-9])")
# Powers nest without brackets, and one bracket can hold several levels of operators.
# This bounds the recursion of everything that reads the tree.
MAX_TREE_DEPTH = 220

_GRAMMAR = """
?either:   both       | both (OR both)+             -> logic
?both:     denial     | denial (AND denial)+        -> logic
?denial:   comparison | NOT denial                  -> prefix
?comparison: sum      | sum COMPARE sum             -> infix
?sum:      product    | product ((PLUS | MINUS) product)+ -> chain
?product:  signed     | signed (SCALE signed)+      -> chain
?signed:   power      | MINUS signed                -> prefix
?power:    draw       | draw POWER signed           -> infix
?draw:     atom       | atom HASH limit             -> infix
?limit:    atom       | MINUS atom                  -> prefix
?atom:     factor
         | X factor                                 -> prefix
         | count (BB | X)                           -> suffix
         | (NAME | BB)                              -> variable
         | NEGATED                                  -> negated
         | (ALLIN | GEO)                            -> keyword
         | (FUNCTION | GEO) OPEN either (COMMA either)* CLOSE -> call
?factor:   count      | number PERCENT              -> suffix
?count:    number     | OPEN either CLOSE           -> group
number:    NUMBER

%declare OR AND NOT COMPARE PLUS MINUS SCALE POWER HASH X BB NAME NEGATED ALLIN GEO
%declare FUNCTION OPEN COMMA CLOSE PERCENT NUMBER
"""
_USAGE = {**FUNCTIONS, "geo": "geo(n)"}
_STARTS_A_VALUE = ("NUMBER", "NAME", "NEGATED", "BB", "X", "ALLIN", "GEO", "FUNCTION", "OPEN")


def _number_pattern(decimal_marks: str) -> re.Pattern[str]:
    whole = r"(?:[1-9][0-9]{0,2}(?:\s[0-9]{3})+(?![0-9])|[0-9]+)"
    digits = rf"{whole}(?:[{decimal_marks}][0-9]+|\.)?|\.[0-9]+"
    sign = f"[{CURRENCY_SIGNS}]"
    return re.compile(rf"(?:{sign}\s*)?({digits})(?:\s*[kK](?![A-Za-z_]))?(?:\s*{sign})?")


_NUMBER, _ARGUMENT = _number_pattern(".,"), _number_pattern(".")


class Token(NamedTuple):
    kind: str
    word: str  # the canonical spelling; for a number, its plain digits
    start: int
    end: int


def tokenise(typed: str) -> Iterator[Token]:
    if len(typed) > MAX_CHARACTERS:
        raise FormulaError(
            f"The formula is too long: the limit is {MAX_CHARACTERS:,} characters.", at=MAX_CHARACTERS
        )
    text = typed.translate(_LOOK_ALIKES)
    brackets: list[tuple[int, bool]] = []  # where each open bracket is, and whether it holds arguments
    token = Token("", "", 0, 0)
    while found := _WORD.search(text, token.end):
        previous, in_function = token.kind, bool(brackets) and brackets[-1][1]
        number = (_ARGUMENT if in_function else _NUMBER).match(text, found.start())
        token = _number(number, in_function) if number else _word(found, previous)
        if token.kind == "OPEN":
            brackets.append((token.start, previous in ("FUNCTION", "GEO")))
            if len(brackets) > MAX_NESTING:
                raise too_deep(token.start)
        elif token.kind == "CLOSE":
            if not brackets:
                raise FormulaError("This bracket closes nothing.", at=token.start, fix="Remove it.")
            brackets.pop()
        yield token
    if brackets:
        raise FormulaError("This bracket is never closed.", at=brackets[-1][0], fix="Add a ')'.")


def too_deep(at: int) -> FormulaError:
    return FormulaError(f"The formula is nested too deeply: the limit is {MAX_NESTING} levels.", at=at)


def _number(found: re.Match[str], in_function: bool) -> Token:
    # Between arguments `1,500` is two numbers, but nobody writes a second argument as `000`.
    if unclear := (_SPLIT_THOUSANDS if in_function else _THOUSANDS).match(found.string, found.start(1)):
        digits = unclear[0]
        fraction = f", or {Decimal(digits.replace(',', '.')).normalize():f}" if digits.count(",") == 1 else ""
        raise FormulaError(
            f"{quoted(digits)} is ambiguous in a formula: a comma may mark decimals or thousands.",
            at=unclear.start(),
            fix=f"Type {digits.replace(',', '')}{fraction}.",
        )
    try:
        return Token("NUMBER", str(parse_amount(found[0], "The number")), *found.span())
    except AmountError as error:
        raise FormulaError(error.cause, at=found.start(), fix=error.fix) from None


def _word(found: re.Match[str], previous: str) -> Token:
    typed = found[0]
    word = _SYNONYMS.get(typed, typed.lower())
    if word == "%" and previous == "NUMBER":
        return Token("PERCENT", word, *found.span())
    if word in _KINDS:
        return Token(_KINDS[word], word, *found.span())
    if word.startswith("[") and word.endswith("]"):
        tag = typed[1:-1].strip()
        name = _variable(tag.removeprefix("!"), found.start(), ())
        return Token("NEGATED" if tag.startswith("!") else "NAME", name, *found.span())
    if word in ("%", ":", "p%") or (word.isascii() and word.isidentifier()):
        return Token("NAME", _variable(typed, found.start(), (*FUNCTIONS, *_KEYWORDS)), *found.span())
    fix = "Close the tag, as in [spr]." if word == "[" else "Remove it. Names are in Latin letters."
    raise FormulaError(f"Unexpected character {typed!r}.", at=found.start(), fix=fix)


def _variable(typed: str, at: int, other_words: tuple[str, ...]) -> str:
    if name := canonical(typed):
        return name
    fix = did_you_mean(typed, (*UNITS, *IN_BLINDS, *other_words))
    raise FormulaError(
        f"Unknown name {quoted(typed)}.", at=at, fix=fix or "Sizes look like 75%, 2.5x, 3bb, pot/2 or allin."
    )


def parse(text: str) -> Node:
    import lark

    tokens = list(tokenise(text))
    if not tokens:
        raise FormulaError("The formula is empty.", fix="Type one such as 75%, 3bb or pot/2.")
    parser = _parser().parse_interactive("")
    previous = None
    for token in [*tokens, Token("$END", "", tokens[-1].end, tokens[-1].end)]:
        try:
            root: Node = parser.feed_token(lark.Token(token.kind, token))
        except lark.UnexpectedToken as error:
            raise _unexpected(text, token, previous, "NUMBER" in error.expected) from None
        previous = token
    for node, depth in walk(root):
        if depth > MAX_TREE_DEPTH:
            raise too_deep(node.place.start)
        _refuse_unclear_draw(text, node)
    return root


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic", transformer=_Builder())


class _Builder:
    """One method for each alias in the grammar. Lark passes nodes, and its own tokens wrapped around ours."""

    def number(self, parts: list[Any]) -> Node:
        return Number(_span(parts), Decimal(parts[0].value.word))

    def variable(self, parts: list[Any]) -> Node:
        return Variable(_span(parts), parts[0].value.word)

    def negated(self, parts: list[Any]) -> Node:
        return _operation(parts, parts[0].value, [self.variable(parts)], "not")

    def keyword(self, parts: list[Any]) -> Node:
        return _operation(parts, parts[0].value, [])

    def group(self, parts: list[Any]) -> Node:
        return _operation(parts, parts[0].value, parts[1:2], "()")

    def prefix(self, parts: list[Any]) -> Node:
        token, operand = parts[0].value, parts[1]
        operator = "negate" if token.word == "-" else token.word
        if is_operation(operand, operator) and is_operation(operand.operands[0], operator):
            # Three signs or three `not`s equal one, which keeps a long run of them shallow.
            return _operation(parts, token, operand.operands[0].operands, operator)
        return _operation(parts, token, [operand], operator)

    def suffix(self, parts: list[Any]) -> Node:
        token = parts[1].value
        return _operation(parts, token, parts[:1], "times" if token.word == "x" else token.word)

    def infix(self, parts: list[Any]) -> Node:
        return _operation(parts, parts[1].value, parts[::2])

    logic = infix

    def chain(self, parts: list[Any]) -> Node:
        links = tuple(Link(part.value.word, part.value.start) for part in parts[1::2])
        return Chain(_span(parts), links, tuple(parts[::2]))

    def call(self, parts: list[Any]) -> Node:
        token, arguments = parts[0].value, parts[2::2]
        usage = _USAGE[token.word]
        wanted = usage.count(",") + 1
        if len(arguments) != wanted:
            hint = " Between arguments, write decimals with a dot." if len(arguments) > wanted else ""
            raise FormulaError(
                f"{token.word} takes {wanted} argument{'s' * (wanted > 1)}, not {len(arguments)}.",
                at=token.start,
                fix=f"Type it as {usage}.{hint}",
            )
        return _operation(parts, token, arguments)


def _span(parts: list[Any]) -> Place:
    first, last = (part.place if isinstance(part, Node) else part.value for part in (parts[0], parts[-1]))
    return Place(first.start, last.end)


def _operation(parts: list[Any], token: Token, operands: Sequence[Node], operator: str = "") -> Node:
    return Operation(_span(parts), operator or token.word, token.start, tuple(operands))


def _unexpected(text: str, token: Token, previous: Token | None, wants_value: bool) -> FormulaError:
    word, after = (previous.word, previous.kind) if previous else ("", "")
    if after == "FUNCTION":
        fix = f"Type it as {FUNCTIONS[word]}."
    elif token.kind == "NUMBER" and after in ("PERCENT", "BB", "X") and text[token.start - 1].isspace():
        fix = "This takes one size. Where a list is taken, put commas between its sizes."
    elif after == "X":
        fix = "x takes one number or one bracket, as in x1.5, x(2/3) or 2.5x. To multiply, use *."
    elif wants_value:
        fix = "Put a number, a name or a bracket here."
    elif token.kind == "COMPARE":
        fix = "Join two comparisons with 'and'."
    elif token.kind == "HASH":
        fix = "Add brackets: # takes one value on each side."
    elif token.kind == "COMMA":
        fix = "A comma splits a function's arguments, or marks decimals with no space: 0,75."
    elif token.kind in _STARTS_A_VALUE:
        fix = "Put an operator such as * or + before it."
    else:
        fix = "Remove it, or put an operator before it."
    typed = text[token.start : token.end]
    cause = f"Unexpected {quoted(typed)}." if typed else "The formula ends too soon."
    return FormulaError(cause, at=token.start, fix=fix)


def _refuse_unclear_draw(text: str, node: Node) -> None:
    """`pot/2#pot` reads as (pot/2)#pot, but `#` binds tighter than any arithmetic."""
    if not isinstance(node, Operation | Chain):
        return
    if isinstance(node, Operation) and node.operator not in ("^", "negate"):
        return
    for draw in node.operands:
        if isinstance(draw, Operation) and draw.operator == "#" and any(map(_is_bare_name, draw.operands)):
            before, after = text[node.place.start : draw.place.start], text[draw.place.end : node.place.end]
            low, high = (text[slice(*side.place)] for side in draw.operands)
            loose = f"{f'({before}{low})' if before else low}#{f'({high}{after})' if after else high}"
            tight = f"{before}({low}#{high}){after}"
            raise FormulaError(
                "It is unclear how much of the formula # takes in.",
                at=draw.at,
                fix=f"Add brackets: {quoted(loose)} or {quoted(tight)}.",
            )


def _is_bare_name(node: Node) -> bool:
    return isinstance(node, Variable) or (isinstance(node, Operation) and not node.operands)
