"""What a message refers to, as it is typed in a shell and as it is sent in a request."""

import json
from shlex import quote

from foldline.commands.catalogue import Command, command_of
from foldline.commands.options import OPTIONS, Option
from foldline.core.messages import Key, Mention


def in_shell(running: Command | None, part: Mention | Key) -> str:
    if isinstance(part, Key):
        return str(part)
    other, words = command_of(part.command) if part.command else None, []
    if other:
        words += ["foldline", other.name, other.modes.get(part.command, "")]
    if part.option:
        option = option_named(part.option, other or running)
        value = "" if option.is_switch or not part.value else _as_one_word(part.value)
        words += [value or option.metavar] if option.positional else [option.flag, value]
    return " ".join(filter(None, words)) or str(part)


def _as_one_word(value: str) -> str:
    """Double quotes work in every shell, unless it would expand what they hold."""
    safe = quote(value)
    return safe if safe == value or set(value) & set('"$`\\!') else f'"{value}"'


def in_request(running: Command, part: Mention | Key) -> str:
    """What no request can do is given as the shell command that can."""
    if isinstance(part, Key) or part.command:
        return in_shell(running, part)
    option = option_named(part.option, running)
    if option.only == "terminal":
        return f"{in_shell(running, part)} on the command line"
    value = True if option.is_switch else part.value
    return json.dumps(option.key) + (f": {json.dumps(value, ensure_ascii=False)}" if value else "")


def option_named(name: str, command: Command | None) -> Option:
    """Code that several commands share may mention an option that this one lacks."""
    return (command and command.option(name)) or OPTIONS.get(name) or Option(name, name, "VALUE", "")
