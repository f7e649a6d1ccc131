"""Write docs/commands.md, the reference of commands and options, from their declarations.

Run it with Foldline installed from this checkout: python scripts/make_reference.py
"""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from foldline.commands import COMMANDS, Command, Option
from foldline.commands.catalogue import FILTERS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
INTRODUCTION = """\
# Commands and options

This page is generated from the declarations behind `foldline COMMAND --help`, which also gives an example.
Each command's entry describes its own options, and names the [shared ones](#shared-options)."""
ABOUT_FILTERS = """\
These choose among your stored hands. In `review` they go with `--all`. Most take several values, separated
by commas."""


def reference() -> str:
    shared = _shared_options()
    entries = [_entry(command, shared) for command in COMMANDS.values()]
    common = ["## Shared options", _listed(shared[flag] for flag in sorted(shared))]
    filters = ["## Filters", ABOUT_FILTERS, _listed(FILTERS)]
    return "\n\n".join([INTRODUCTION, *entries, *common, *filters]) + "\n"


def _shared_options() -> dict[str, Option]:
    """For each flag, the meaning that most commands give it, if several do. The filters stand apart."""
    options = [each for command in COMMANDS.values() for each in command.terminal_options]
    flags = [each for each in options if not each.positional and not _filter_of(each)]
    uses = Counter((each.flag, each.help) for each in flags)
    # Of those with one meaning, one with no default comes last, so that each command states its own.
    commonest_last = sorted(flags, key=lambda each: (uses[each.flag, each.help], not each.default))
    return {each.flag: each for each in commonest_last if uses[each.flag, each.help] > 1}


def _filter_of(option: Option) -> Option | None:
    return next(
        (each for each in FILTERS if (each.flag, each.metavar) == (option.flag, option.metavar)), None
    )


def _entry(command: Command, shared: dict[str, Option]) -> str:
    has_filters = sum(bool(_filter_of(each)) for each in command.terminal_options) > len(FILTERS) / 2
    lines, named = [], []
    for option in sorted(command.terminal_options, key=lambda each: not each.positional):
        usual, as_filter = shared.get(option.flag), _filter_of(option)
        if usual and option.help == usual.help and not option.positional:
            named.append(_named(option, usual))
        elif not (has_filters and as_filter and option.help.endswith(as_filter.help)):
            lines.append(_described(option) + (" Required." if option.required else ""))
    if has_filters:
        lines.append("- The [filters](#filters).")
    if named:
        lines.append(f"- Shared: {', '.join(named)}.")
    functions = ", ".join(f"`{name}`" for name in (command.function, *command.modes) if name)
    summary = command.summary + (f" In Python: {functions}." if functions else "")
    return "\n\n".join([f"## {command.name}", summary, "\n".join(lines)])


def _named(option: Option, usual: Option) -> str:
    if option.required:
        return f"`{option.flag}` (required)"
    return f"`{option.flag}`" + (f" (default: {option.default})" if option.default != usual.default else "")


def _listed(options: Iterable[Option]) -> str:
    return "\n".join(map(_described, options))


def _described(option: Option) -> str:
    if option.positional:
        typed = option.metavar + ("..." if option.kind is list else "")
    else:
        typed = f"{option.flag} {option.metavar}".strip()
    # The help quotes its examples, and a page sets them and the flags as code.
    meaning = re.sub(r"""(?<!\w)(['"])(.+?)\1(?!\w)""", r"`\2`", option.help)
    meaning = re.sub(r"(?<= )(--[a-z-]+|-(?= ))", r"`\1`", meaning)
    return f"- `{typed}`: {meaning}" + (f" Default: {option.default}." if option.default else "")


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
