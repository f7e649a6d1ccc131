"""PioSOLVER's tree text, a `#Key#value` on each line, as the keys of a spot file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, NamedTuple

from foldline.core.amounts import format_exact, parse_amount
from foldline.core.cards import Street, parse_board
from foldline.core.errors import FileError, FoldlineError, concerning, quoted
from foldline.core.files import MAX_TEXT_BYTES, unwrapped
from foldline.solver.spot_keys import MAX_SIZES

MAX_SETTINGS = 500

_TREE_KEY = re.compile(r"#(?:Range[01]|EffectiveStacks|PreflopRangeOOP)#", re.IGNORECASE)
_TOML_OR_JSON = re.compile(r"""^[ \t]*+(?:\{|[\w."' -]++=)""", re.MULTILINE)
_NEXT_SETTING = re.compile(r"(?<=\s)(?=#[\w.]{1,60}#)")  # a terminal or a chat may join the lines
_SETTING = re.compile(r"#([\w.]{1,60})#(.*)")
_COMMAND = re.compile(r"(?:[a-z]+_[a-z_]+|go)(?:\s|$)")
_SIZE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)([%xce]?)")
_DECIMAL_COMMA = re.compile(r"(?<![0-9.])[0-9],[0-9]{1,2}x")
_WORDS = {"a": "allin", "ai": "allin", "allin": "allin", "all-in": "allin", "e": "geo"}
_OFF = ("", "false", "0")
_OF_SEVERAL_LINES = ("icm.", "extralines", "removedlines")
# Settings that do nothing until a switch is on, by how their names start.
_SWITCHES = {
    "icm.": "icm.enabled",
    "cap": "capenabled",
    "mergesimilarbets": "mergesimilarbets",
    "unifiedbetafterraise": "useunifiedbetafterraise",
    "unifiedraiseafterraise": "useunifiedraiseafterraise",
}


def is_pio_tree(text: str) -> bool:
    """In a spot file of our own, such a line is a comment."""
    return bool(_TREE_KEY.search(text)) and not _TOML_OR_JSON.search(text)


def read_pio_tree(text: str) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The keys of the spot, and warnings that name each setting that it leaves out."""
    if len(text) > MAX_TEXT_BYTES:
        raise FileError(f"The text is too long: the limit is {MAX_TEXT_BYTES:,} characters.")
    tree = _Tree(unwrapped(text))
    return tree.document(), tree.warnings()


class _Setting(NamedTuple):
    name: str
    value: str
    line: int


class _Tree:
    def __init__(self, text: str) -> None:
        self._settings: dict[str, _Setting] = {}
        self._used = {"treebuilding"}
        self._said: dict[str, None] = {}
        for number, line in enumerate(text.splitlines(), 1):
            for part in _NEXT_SETTING.split(line):
                self._add(part.strip(), number)

    def _add(self, text: str, line: int) -> None:
        last = next(reversed(self._settings), "")
        if found := _SETTING.fullmatch(text):
            if (key := found[1].lower()) in self._settings:
                raise FileError(f"Line {line}: {found[1]} is given twice.", fix="Give one tree.", line=line)
            if len(self._settings) == MAX_SETTINGS:
                raise FileError(f"The tree has too many settings: the limit is {MAX_SETTINGS}.", line=line)
            self._settings[key] = _Setting(found[1], found[2].strip(), line)
        elif _COMMAND.match(text):
            self._say("PioSOLVER's script commands, such as add_line, are not run: only its settings count.")
        elif not text or text.startswith("#"):
            return
        elif last.startswith(_OF_SEVERAL_LINES):
            self._settings[last] = self._settings[last]._replace(value=text)
        else:
            fix = "Each line is #Key#value, and a range stays on one line."
            raise FileError(f"Line {line}: {quoted(text)} is not a setting of a tree.", fix=fix, line=line)

    def document(self) -> dict[str, Any]:
        if "prefloprangeoop" in self._settings:
            raise FileError("This is a preflop tree, and the solver starts after the flop is dealt.")
        for name in ("Range0", "Range1", "Pot", "EffectiveStacks"):
            if not self._text(name):
                raise FileError(f"The tree has no #{name}#.", fix="Copy the whole tree again.")
        if self._text("Type").lower() not in ("", "nolimit"):
            self._used.remove("type")
        pot, stack = self._number("Pot"), self._number("EffectiveStacks")
        with self._reading("Board") as board:  # a batch needs none
            root = Street.of(parse_board(board)) if board else Street.FLOP
        document = {
            "oop_range": self._text("Range0"),
            "ip_range": self._text("Range1"),
            "pot": pot,
            "stack": stack,
            "board": board or None,
            "chip": 1 if pot == int(pot) and stack == int(stack) else None,
            "allin_within": self._allin_within(stack),
            "raise_cap": self._raise_cap(),
            "rake": self._rake(),
            **self._sizes(root),
        }
        return {key: value for key, value in document.items() if value is not None}

    def warnings(self) -> tuple[str, ...]:
        names = [
            setting.name
            for key, setting in self._settings.items()
            if key not in self._used and self._is_set(key) and self._is_switched_on(key)
        ]
        if not names:
            return tuple(self._said)
        listed = f"These PioSOLVER settings are not honoured, so its answer may differ: {', '.join(names)}."
        return (listed + " This is solved for chips, not prizes." * self._is_set("icm.enabled"), *self._said)

    def _is_set(self, key: str) -> bool:
        return key in self._settings and self._settings[key].value.lower() not in _OFF

    def _is_switched_on(self, key: str) -> bool:
        return all(self._is_set(switch) for start, switch in _SWITCHES.items() if key.startswith(start))

    def _say(self, warning: str) -> None:
        self._said[warning] = None

    def _text(self, name: str) -> str:
        self._used.add(key := name.lower())
        return self._settings[key].value if key in self._settings else ""

    @contextmanager
    def _reading(self, name: str) -> Iterator[str]:
        line = self._settings[name.lower()].line if name.lower() in self._settings else None
        try:
            with concerning(f"Line {line}, {name}" if line else name):
                yield self._text(name)
        except FoldlineError as error:
            error.line = line
            raise

    def _number(self, name: str) -> Decimal:
        with self._reading(name) as text:
            return parse_amount(text or "0", "The number")

    def _switch(self, name: str) -> bool:
        with self._reading(name) as text:
            if text.lower() not in ("true", "1", *_OFF):
                raise FileError(f"Expected True or False, not {quoted(text)}.")
        return text.lower() not in _OFF

    def _allin_within(self, stack: Decimal) -> Decimal | None:
        """Pio's threshold counts all that a player has put in since the root, against the first stack."""
        percent = self._number("AllinThreshold")
        return stack * (100 - percent) / 100 if 0 < percent < 100 else None

    def _raise_cap(self) -> Decimal | None:
        mode = self._settings.get("capmode")
        if not (
            mode and mode.value.lower() == "limit" and self._is_set("cap") and self._is_set("capenabled")
        ):
            return None
        self._used |= {"capmode", "capenabled"}
        return self._number("Cap") - 1  # Pio counts the first bet too

    def _rake(self) -> dict[str, object] | None:
        fraction, cap = self._number("Rake.Fraction"), self._number("Rake.Cap")
        if not self._switch("Rake.Enabled") or not fraction:
            return None
        with self._reading("Rake.Fraction") as text:
            if fraction >= 1:
                raise FileError(f"{quoted(text)} is not a fraction of the pot.", fix="For 5%, write 0.05.")
        if not self._text("Rake.Cap"):
            self._say("The tree has no Rake.Cap, so the rake has no cap.")
        elif not cap:
            self._say("Rake.Cap is 0, so no rake is taken.")
            return None
        return {"rate": f"{format_exact(fraction * 100)}%", "cap": cap or None}

    def _sizes(self, root: Street) -> dict[str, Any]:
        sizes: dict[str, Any] = {player: {"bets": {}, "raises": {}} for player in ("oop", "ip")}
        leads = {}
        for street in (Street.FLOP, Street.TURN, Street.RIVER):
            name, config = str(street), f"{str(street).title()}Config"
            if street < root:
                self._used.update(key for key in self._settings if key.startswith(config.lower()))
                continue
            for player, own in (("oop", config), ("ip", f"{config}IP")):
                sizes[player]["bets"][name] = self._listed(own, "BetSize")
                sizes[player]["raises"][name] = self._listed(own, "RaiseSize")
            donks = self._listed(config, "DonkBetSize")
            if street > root:
                leads[name] = donks
            elif donks and donks != sizes["oop"]["bets"][name]:
                self._say(f"{config}.DonkBetSize is not used: the tree's first bet takes {config}.BetSize.")
        return {**sizes, "leads": leads}

    def _listed(self, config: str, kind: str) -> list[str]:
        raising, least = kind == "RaiseSize", self._number("MinimumBetsize")
        with self._reading(f"{config}.{kind}") as text:
            words = re.findall(r"[^\s,;]+", text.lower())
            if len(words) >= MAX_SIZES:
                raise FileError(f"There are {len(words):,} sizes here, and the limit is {MAX_SIZES - 1}.")
            if found := _DECIMAL_COMMA.search(text.lower()):
                fix = "Write decimals with a dot, and put a space between two sizes."
                raise FileError(f"{quoted(found[0])} may be one size or two.", fix=fix)
            sizes = [_formula(word, raising=raising) for word in words]
        if least and not raising:
            sizes = [f"max({size}, raise+{format_exact(least)})" for size in sizes]
        most = self._number("AddAllinOnlyIfLessThanThisTimesThePot") / 100  # a percent, despite its name
        if not (self._switch(f"{config}.AddAllin") and sizes):
            return sizes
        # Where all-in is too large, this repeats the first size, and equal amounts are one action.
        short = f"if(stack-call <= {format_exact(most)}*(pot+call), allin, {sizes[0]})"
        return [*sizes, short if most else "allin"]


def _formula(word: str, *, raising: bool) -> str:
    if word in _WORDS:
        return _WORDS[word]
    found = _SIZE.fullmatch(word)
    if not found or not Decimal(found[1]):
        raise FileError(f"{quoted(word)} is not a size.", fix="Sizes are as 50, 2.5x, 20c, e, 2e or a.")
    number, unit = format_exact(Decimal(found[1])), found[2]
    if unit == "x" and not raising:
        raise FileError(f"{quoted(word)} is a multiple of a bet, so only a raise can have it.")
    # Pio multiplies what is left to call, so that 2x is the smallest re-raise too.
    forms = {"x": f"hbet+{number}*call", "c": f"raise+{number}", "e": f"geo({number})"}
    return forms.get(unit, f"{number}%")
