"""The `panel` and `profile` commands."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import Text, argument, option, switch
from foldline.cli.output import emit
from foldline.cli.progress import progress_meter
from foldline.core.errors import FoldlineError

commands = Commands()

_LINE = option("--line", "LINE", "Such as '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x'.")
_GOES_WITH = {"--betbox": "--line", "--kind": "--init", "--hands": "--audit", "--db": "--audit"}


@commands.add('panel "Call: [%]" --line "6max 0.5/1: BTN r2.5, SB"')
def panel(
    text: Annotated[str, argument("TEXT", "Such as 'Call: [%] SPR: {effStack/pot@1}'.")],
    line: Annotated[str, _LINE],
    betbox: shared.Betbox = None,
    seed: shared.Seed = None,
    as_json: shared.Json = False,
) -> None:
    """What a panel's formulas and tags print at the end of a line."""
    from foldline.study.playing import profiles

    emit(profiles.panel(text, line, betbox=betbox, seed=seed), as_json)


@commands.add('profile cash --line "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x"')
def profile(
    file: Annotated[Text, argument("[FILE]", "A TOML file, or cash or tournament.")] = None,
    line: Annotated[Text, _LINE] = None,
    betbox: shared.Betbox = None,
    init: Annotated[bool, switch("--init", "Write a profile to edit, to FILE or profile.toml.")] = False,
    kind: Annotated[Text, option("--kind", "KIND", "cash or tournament. [default: cash]")] = None,
    audit: Annotated[bool, switch("--audit", "Look for faults over the usual spots.")] = False,
    hands: Annotated[bool, switch("--hands", "Audit over your imported hands.")] = False,
    db: shared.Db = None,
    seed: shared.Seed = None,
    as_json: shared.Json = False,
) -> None:
    """Check or try a bet script, with its hotkeys and panels."""
    from foldline.study.playing import profiles

    _refuse_strays(line=line, init=init, audit=audit, betbox=betbox, kind=kind, hands=hands, db=db)
    if init:
        emit(profiles.init_profile(file or profiles.DEFAULT_FILE, kind or "cash"), as_json)
    elif file is None:
        raise FoldlineError("No profile is named.", fix="Give a file, cash or tournament. --init writes one.")
    elif audit:
        from foldline.study.playing.audit import audit as run_audit

        with progress_meter("Auditing") as meter:
            result = run_audit(file, hands=hands or db is not None, db=db, seed=seed, progress=meter)
        emit(result, as_json)
    elif line is None:
        emit(profiles.check_profile(file), as_json)
    else:
        emit(profiles.apply_profile(file, line, betbox=betbox, seed=seed), as_json)


def _refuse_strays(**options: str | bool | None) -> None:
    given = [f"--{name}" for name, value in options.items() if value not in (None, False)]
    if len(jobs := [flag for flag in given if flag not in _GOES_WITH]) > 1:
        raise FoldlineError(f"{jobs[0]} and {jobs[1]} do different jobs.", fix="Give one of them.")
    for flag, job in _GOES_WITH.items():
        if flag in given and job not in given:
            raise FoldlineError(f"{flag} goes with {job}.", fix=f"Add {job}, or leave {flag} out.")
