"""The commands that do more in a terminal than call one function and show its result."""

import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import typer

import foldline
from foldline.cli.drill import drill
from foldline.cli.interrupts import stop_on_interrupt
from foldline.cli.invocation import PRINT, Invocation
from foldline.cli.progress import progress_meter
from foldline.cli.streams import FAILED, INTERRUPTED, tell
from foldline.commands.catalogue import FILTERS
from foldline.core.errors import DiskError, FileError, FoldlineError, RangeError, StoppedError
from foldline.core.files import require_writable
from foldline.core.messages import Mention, Message, worded
from foldline.render.blocks import Block

if TYPE_CHECKING:
    from foldline.study.batches.flop_report import FlopReport
    from foldline.study.spots.spot import SpotReport

_PROFILE_JOB_OF = {"betbox": "line", "kind": "init", "hands": "audit", "db": "audit"}


def _chart(run: Invocation) -> None:
    from foldline.render.export import to_markdown
    from foldline.render.views.chart import chart_table

    if (markdown := run.given.pop("markdown", False)) and (run.json or run.csv == PRINT):
        raise FoldlineError("Only one format can be printed.", fix="Choose --csv, --markdown or --json.")
    chart = run.call()
    if markdown or run.csv == PRINT:  # neither has a place for notes
        run.warn(note for size in chart.sizes for note in size.notes)
    if markdown:
        run.write_files(chart)
        print(to_markdown(chart_table(chart)), end="")
        run.warn(chart.warnings)
    else:
        run.emit(chart)


def _range(run: Invocation) -> None:
    given = run.given
    if len(given.keys() & {"range", "list", "delete"}) != 1:
        raise RangeError("Give one of a range, --list and --delete NAME.", fix="Try: foldline range btn-open")
    if "range" not in given and (given.get("board") or "save" in given):
        raise RangeError("--board and --save need a range.", fix="Try: foldline range QQ+,AK --save premiums")
    if ("range" not in given or "save" in given) and ("dialect" in given or run.plot):
        raise RangeError("--dialect and --plot do not go with --save, --list or --delete.")
    if "force" in given and "save" not in given:
        raise RangeError("--force goes only with --save.")
    if "list" in given:
        run.emit(foldline.named_ranges())
    elif "delete" in given:
        run.emit(foldline.delete_range(given["delete"]))
    elif "save" in given:
        run.emit(foldline.save_range(name=given.pop("save"), **given))
    else:
        run.emit(run.call())


def _profile(run: Invocation) -> None:
    from foldline.study.playing.profiles import DEFAULT_FILE

    given = run.given
    if len(jobs := [job for job in ("line", "init", "audit") if job in given]) > 1:
        raise FoldlineError(f"--{jobs[0]} and --{jobs[1]} do different jobs.", fix="Give one of them.")
    for name, job in _PROFILE_JOB_OF.items():
        if name in given and job not in given:
            raise FoldlineError(f"--{name} goes with --{job}.", fix=f"Add --{job}, or leave --{name} out.")
    if "init" in given:
        run.emit(foldline.init_profile(given.get("profile") or DEFAULT_FILE, given.get("kind") or "cash"))
    elif "profile" not in given:
        raise FoldlineError("No profile is named.", fix="Give a file, cash or tournament. --init writes one.")
    elif given.pop("audit", False):
        given.setdefault("hands", "db" in given)
        with progress_meter("Auditing") as meter:
            audit = foldline.audit(**given, progress=meter)
        run.emit(audit)
    else:
        run.emit(run.call() if "line" in given else foldline.check_profile(given["profile"]))


def _preflop(run: Invocation) -> None:
    from foldline.ranges.names import require_name

    name, force = run.given.pop("save", None), run.given.pop("force", False)
    if force and name is None:
        raise RangeError("--force goes only with --save.")
    if name is not None:
        require_name(name)
        if "export" not in run.given:
            raise RangeError(
                "--save needs to know which range.", fix="Add --export, with an action or a seat."
            )
    report = run.call()
    if report.range is None or (run.json and name is None):
        run.emit(report)
        return
    run.write_files(report)
    if name is None:
        print(report.range.text)
    else:
        run.plot = None  # it is drawn already, and is not of the saved range
        try:
            saved = foldline.save_range(report.range, name, force=force)
        except DiskError:
            print(report.range.text)  # a full disk has not cached the solve either
            raise
        run.emit(saved)
    for note in report.notes:  # the range alone does not say what it rests on
        tell(worded(note, run.word))
    run.warn(report.warnings)


def _spot(run: Invocation) -> None:
    if run.json or not sys.stdout.isatty():
        run.emit(run.call())
        return
    from foldline.render.views import blocks_of
    from foldline.render.views.spot import opening

    shown: list[Block] = []

    def show_price(report: "SpotReport") -> None:
        shown.extend(opening(report))
        run.show_blocks(shown)
        print()

    run.write_files(report := run.call(_on_price=show_price))
    run.show_blocks(blocks_of(report)[len(shown) :])


def _solve(run: Invocation) -> None:
    with stop_on_interrupt() as stop:
        result = run.call(stop=stop)
    if getattr(result, "range", None) is not None and not (run.json or run.plot):
        print(result.range)
        run.warn(result.warnings)
    else:
        run.emit(result)


def _batch(run: Invocation) -> None:
    from foldline.solver.spot_file import is_pasted

    spot = run.given.get("spot")
    if spot is not None and not is_pasted(spot) and Path(spot).expanduser().is_dir():
        if len(run.given) > 1:
            fix = "Give the folder alone to read it, or the spot's file to solve."
            raise FoldlineError("That is a folder, so there is nothing to solve.", fix=fix)
        report = foldline.read_batch(spot)
        _remember_batch(run, spot)
    else:
        report = _solved_batch(run)
    if report.stopped:
        if report.flops:
            run.emit(report)
        tell("Stopped. Finished flops are kept: the same command does the rest.")
        raise typer.Exit(INTERRUPTED)
    run.emit(report, empty=not report.flops)
    if not report.flops:
        tell("Error: No flop has a result.")
        raise typer.Exit(FAILED)


def _solved_batch(run: Invocation) -> "FlopReport":
    if run.given.pop("exact", False) and run.given.setdefault("quick", False):
        raise FoldlineError("--quick and --exact are opposites.", fix="Give one of them.")
    try:
        with stop_on_interrupt() as stop:
            report: FlopReport = run.call(stop=stop)
    except StoppedError:
        raise typer.Exit(INTERRUPTED) from None
    finally:
        if "out" in run.given:
            _remember_batch(run, run.given["out"])
    return report


def _remember_batch(run: Invocation, folder: str) -> None:
    """The report matters more than its place in the web app's list."""
    from foldline.study.batches.known_batches import remember_batch

    try:
        remember_batch(folder)
    except FileError as error:
        run.warn([f"The web app will not list this batch. {error.worded(run.word)}"])


def _protect_store(run: Invocation) -> None:
    from foldline.history.database import store_path

    if run.csv and run.csv != PRINT and require_writable(run.csv) == store_path(run.given.get("db")):
        raise FoldlineError("--csv would write over the store.", fix="Give it another file.")


def _review(run: Invocation) -> None:
    given = run.given
    if not (given.pop("all", False) or _has_several_hands(given.get("line", ""))):
        for name in (*(each.name for each in FILTERS if each.name != "seat"), "limit", "scheduler"):
            if name in given:
                raise FoldlineError(Message(Mention(name), " goes with --all."), argument=name)
        if run.csv is not None:
            raise FoldlineError("--csv goes with --all.")
        run.emit(run.call())
        return
    for name in given.keys() - {
        *(each.name for each in FILTERS),
        "line",
        "db",
        "limit",
        "scheduler",
        "threads",
    }:
        raise FoldlineError(
            Message(Mention(name), " goes with one hand, and this reviews many."), argument=name
        )
    _protect_store(run)
    try:
        with progress_meter("Reviewing") as meter:
            session = foldline.review_all(given.pop("line", None), **given, progress=meter)
    except KeyboardInterrupt:
        tell("\nStopped. Finished hands are kept: the same command does the rest.")
        raise typer.Exit(INTERRUPTED) from None
    run.emit(session)


def _has_several_hands(text: str) -> bool:
    from foldline.study.game.hand import is_history

    if not is_history(text):
        return False
    from foldline.history.sources import find_hands

    return len(list(islice(find_hands((), text), 2))) > 1


def _stats(run: Invocation) -> None:
    _protect_store(run)
    stats = run.call()
    run.emit(stats, empty=not stats.graph)


def _report(run: Invocation) -> None:
    _protect_store(run)
    with progress_meter("Counting") as meter:
        if run.given.get("where"):
            meter(None, "a formula replays each hand")
        report = run.call(progress=meter)
    run.emit(report, empty=not report.rows)


def _web(run: Invocation) -> None:
    from foldline.web.server import serve

    serve(run.given.get("port"), browser="no_browser" not in run.given)


SPECIAL_CASES: dict[str, Callable[[Invocation], None]] = {
    "batch": _batch,
    "chart": _chart,
    "drill": drill,
    "preflop": _preflop,
    "profile": _profile,
    "range": _range,
    "report": _report,
    "review": _review,
    "solve": _solve,
    "spot": _spot,
    "stats": _stats,
    "web": _web,
}
