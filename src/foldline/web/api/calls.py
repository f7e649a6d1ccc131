"""Calling a command for a request, which names no file and may not solve for ever."""

from threading import Event, Timer
from typing import Any

import foldline
from foldline.commands import Command
from foldline.commands.options import DEFAULT_REQUEST_SECONDS, MAX_REQUEST_SECONDS
from foldline.core.amounts import format_amount
from foldline.core.errors import AmountError, FileError, StoppedError, concerning, quoted
from foldline.profile.entries import Profile
from foldline.profile.file import SHIPPED, parse_profile, shipped_text
from foldline.study.game.limits import read_limits
from foldline.web.api.body import ShapeError


def call(command: Command, given: dict[str, Any], stop: Event) -> Any:
    """`stop` is set when the caller hangs up."""
    if command.name == "profile":
        return _profile(**given)
    if command.name == "exploit" and "size" in given:
        if len(given["size"]) > 1:
            raise ShapeError("size: a read is about one wager.", fix="Give one size.", argument="size")
        given["size"] = next(iter(given["size"]), None)
    if "profile" in given:
        given["profile"] = _read_profile(given["profile"])
    if not command.solves:
        return command.call(**given)
    seconds = read_limits(None, None, given.pop("time_limit", None), None).seconds or DEFAULT_REQUEST_SECONDS
    if seconds > MAX_REQUEST_SECONDS:
        cause = f"time: a request may solve for at most {MAX_REQUEST_SECONDS} seconds."
        raise AmountError(cause, fix="Run a longer solve on the command line.", argument="time_limit")
    if command.name == "solve":
        return command.call(**given, stop=stop, time_limit=seconds)
    return _within(seconds, command, given, stop)


def _within(seconds: float, command: Command, given: dict[str, Any], stop: Event) -> Any:
    """For work made of several solves, which has no answer until the last has ended."""
    timer = Timer(seconds, stop.set)
    timer.daemon = True
    timer.start()
    try:
        return command.call(**given, stop=stop)
    except StoppedError:
        fix = "Finished solves are kept, so ask again, with a longer time"
        fix += " or a looser target." if command.option("target") else "."
        raise StoppedError(f"Not done in {format_amount(seconds)} seconds.", fix=fix) from None
    finally:
        timer.cancel()


def _profile(profile: str, line: str | None = None, **rest: Any) -> Any:
    read = _read_profile(profile)
    return foldline.check_profile(read) if line is None else foldline.apply_profile(read, line, **rest)


def _read_profile(profile: str) -> Profile:
    if profile not in SHIPPED and not {"=", "\n", "{"} & set(profile):
        cause = f"{quoted(profile)} is not a profile's text, and no request may name a file."
        fix = f"Send the text itself, or the name {' or '.join(SHIPPED)}."
        raise FileError(cause, fix=fix, argument="profile")
    with concerning(argument="profile"):
        return parse_profile(shipped_text(profile) if profile in SHIPPED else profile)
