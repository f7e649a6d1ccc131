"""One run of a command: what was typed, the call that it makes, and where its result goes."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import typer

from foldline.cli.inputs import expanded, hand_text
from foldline.cli.progress import progress_meter
from foldline.cli.streams import tell, tell_error
from foldline.commands import Command
from foldline.commands.wording import in_shell
from foldline.core.errors import FileError, FoldlineError
from foldline.core.files import PathLike, require_writable, write_text
from foldline.core.messages import worded
from foldline.core.rescue import UnsavedError, rescue, unsaved
from foldline.core.results import Result, reworded
from foldline.render.blocks import Block
from foldline.render.plots import plot_format, save_plot

PRINT = "-"  # in place of a file for CSV


class Invocation:
    """`given` holds the function's arguments. A bad file for the output is refused before the work."""

    def __init__(self, command: Command, typed: Mapping[str, Any]) -> None:
        self.command, self.word = command, partial(in_shell, command)
        self.given = {
            name: value for name, value in typed.items() if value not in (None, [], ()) and value is not False
        }
        self.json: bool = self.given.pop("json", False)
        self.plot: str | None = self.given.pop("plot", None)
        self.csv: str | None = self.given.pop("csv", None)
        # `solve` takes it as an argument. For the rest it is a setting of the whole program.
        self.memory: str | None = None if command.name == "solve" else self.given.pop("memory", None)
        if self.plot is not None:
            plot_format(self.plot)
        if self.csv == PRINT and self.json:
            fix = "Give --csv a file, or leave out --json."
            raise FoldlineError("Only one format can be printed.", fix=fix)
        if self.csv is not None and self.csv != PRINT:
            require_writable(self.csv)
        self._unwritten: list[FoldlineError] = []
        self._read_files()

    @contextmanager
    def running(self) -> Iterator[None]:
        """A file that fails after the work is told of last, so that the result is still printed."""
        try:
            yield
        except typer.Exit:
            if not self._unwritten:
                raise
        finally:
            codes = [tell_error(error, self.word) for error in self._unwritten]
        if codes:
            raise typer.Exit(codes[0])

    def _read_files(self) -> None:
        if self.given.get("spot") == "-":  # the new line marks it as text, and not a file's name
            self.given["spot"] = hand_text("-", self.given.get("encoding")) + "\n"
        for option in self.command.options:
            if option.reads == "paths" and option.name in self.given:
                self.given[option.name] = expanded(self.given[option.name])
            elif option.reads == "text":
                encoding = self.given.pop("encoding", None)
                if option.name in self.given:
                    self.given[option.name] = hand_text(self.given[option.name], encoding)

    def call(self, **more: Any) -> Any:
        if not self.command.progress:
            return self.command.call(**self.given, **more)
        try:
            with progress_meter(self.command.progress) as meter:
                return self.command.call(**self.given, **more, progress=meter)
        except UnsavedError as error:
            if error.result is None:
                raise
            self._unwritten.append(error)
            return error.result

    def emit(self, result: Result, *, empty: bool = False) -> None:
        self.write_files(result, empty=empty)
        if self.json:
            print(json.dumps(reworded(result.to_json(), self.word), indent=2, allow_nan=False))
        elif self.csv == PRINT:  # it stands in place of the result, so the warnings go to standard error
            print(self._as_csv(result), end="")
            self.warn(getattr(result, "warnings", ()))
        else:
            self.show(result)

    def write_files(self, result: Result, *, empty: bool = False) -> None:
        """A report with no rows is an answer, not a mistake, so it only gets a warning."""
        if self.plot is not None and empty:
            self.warn(["There is no row to draw, so no plot was made."])
        elif self.plot is not None:
            self._write("plot", self.plot, partial(save_plot, result))
        if self.csv is not None and self.csv != PRINT:
            # Without the mark, Excel garbles names that are not ASCII.
            self._write("CSV", self.csv, partial(write_text, text=f"\ufeff{self._as_csv(result)}"))

    def _write(self, thing: str, path: str, write: Callable[[PathLike], None]) -> None:
        try:
            write(path)
        except (FileError, MemoryError) as error:
            self._unwritten.append(unsaved(error, thing, rescue(write, Path(path).suffix)))
        except FoldlineError as error:  # such as nothing to draw
            if not self.command.progress:  # quick work is as soon done again
                raise
            self._unwritten.append(error)

    def _as_csv(self, result: Result) -> str:
        from foldline.render.export import to_csv
        from foldline.render.views import sheet_of

        return to_csv(reworded(sheet_of(result), self.word))

    def show(self, result: object) -> None:
        from foldline.render.views import blocks_of

        self.show_blocks(blocks_of(result))

    def show_blocks(self, blocks: list[Block]) -> None:
        from rich.console import Console

        from foldline.render import terminal

        terminal.show(reworded(blocks, self.word), Console(highlight=False))

    def warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            tell(f"Warning: {worded(warning, self.word)}")
