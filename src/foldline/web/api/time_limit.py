"""How long a request may solve for."""

from collections.abc import Callable
from threading import Event, Timer
from typing import Any

from foldline.core.amounts import format_amount
from foldline.core.errors import AmountError, StoppedError
from foldline.core.results import Result
from foldline.study.solving.solve_options import read_limits
from foldline.web.api.arguments import DEFAULT_SOLVE_SECONDS, MAX_SOLVE_SECONDS


def allowed_seconds(typed: str | None) -> float:
    seconds = read_limits(None, None, typed, None).seconds or DEFAULT_SOLVE_SECONDS
    if seconds > MAX_SOLVE_SECONDS:
        cause = f"time: a request may solve for at most {MAX_SOLVE_SECONDS} seconds."
        raise AmountError(cause, fix="Run a longer solve on the command line.")
    return seconds


def timed(study: Callable[..., Result]) -> Callable[..., Result]:
    """For work made of several solves, which has no answer until the last has ended."""

    def run(stop: Event, time_limit: str | None = None, **rest: Any) -> Result:
        seconds = allowed_seconds(time_limit)
        timer = Timer(seconds, stop.set)
        timer.daemon = True
        timer.start()
        try:
            return study(stop=stop, **rest)
        except StoppedError:
            fix = "Finished solves are kept, so ask again, with a longer time or a looser target."
            raise StoppedError(f"Not done in {format_amount(seconds)} seconds.", fix=fix) from None
        finally:
            timer.cancel()

    return run
