"""Dropping, choosing or pasting hand histories."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from nicegui import events, ui
from nicegui.elements.upload_files import FileUpload

from foldline.core.errors import FoldlineError, on_disk
from foldline.history.skips import MAX_EXAMPLES
from foldline.render.views.hands import skip_blocks
from foldline.study.leaks.importing import Imported, import_hands
from foldline.web.figures import Markup, remarks
from foldline.web.frame import div
from foldline.web.guard import MAX_BODY_BYTES, MAX_UPLOAD_BYTES
from foldline.web.jobs import Job
from foldline.web.messages import Mistake, page_words

MAX_FILES = 1000  # the most that Starlette takes in one form

_MAX_BYTES = MAX_UPLOAD_BYTES - MAX_BODY_BYTES  # the rest is for the form's own headers
_HELD_BYTES = 1_000_000  # a larger file waits on disk
_LIMITS = f"Up to {MAX_FILES:,} files and {_MAX_BYTES // 1_000_000} MB at a time."
_REJECTED = f"Some files were left out. {_LIMITS} Zip them, or drop fewer."
_FAILED = "The files did not arrive. For a folder, zip it."
_DROP_ZONE = """
<div class="drop-zone">
  <q-icon name="upload_file" size="34px" />
  <strong v-if="props.isUploading" role="status">Receiving {{ props.uploadProgressLabel }}</strong>
  <strong v-else>Drop hand histories or zips here</strong>
  <q-btn unelevated no-caps color="primary" label="Choose files" @click="props.pickFiles">
    <q-uploader-add-trigger />
  </q-btn>
</div>"""
# Pasted text travels as a file, because a message on the socket has a much lower limit.
_SEND_PASTED = """() => {{
  const box = getHtmlElement({box});
  if (box.value.trim()) getElement({upload}).$refs.qRef.addFiles([new File([box.value], "pasted text")]);
  else box.focus();
}}"""


class Importer:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._lock = asyncio.Lock()  # files dropped during an import wait for it
        self._upload = ui.upload(
            multiple=True,
            auto_upload=True,
            max_files=MAX_FILES,
            max_total_size=_MAX_BYTES,
            on_multi_upload=self._import,
            on_rejected=lambda: self._mistake.show(_REJECTED),
        ).props("flat no-thumbnails")
        self._upload.add_slot("header", _DROP_ZONE)
        self._upload.on("click", lambda: self._mistake.show(None), args=[])
        self._upload.on("failed", lambda: self._mistake.show(_FAILED), args=[])
        self._upload.on("finish", js_handler=f"() => getElement({self._upload.id}).$refs.qRef.reset()")
        ui.label(f"{_LIMITS} Nothing leaves this computer.").classes("muted")
        self._mistake: Mistake = Mistake()
        with ui.expansion("Paste hands, or name your player").props("dense"):
            self._hero = ui.input("Your name, for hands that name no hero")
            box = ui.element("textarea").classes("pasted").props('aria-label="Hand histories" rows=5')
            send = _SEND_PASTED.format(box=box.id, upload=self._upload.id)
            ui.button("Import the text").props("outline").on("click", js_handler=send)
        page_words(box).labels["hero"] = "Your name"
        self._job = Job()
        self._outcome = div("outcome").props("role=status")

    async def _import(self, event: events.MultiUploadEventArguments) -> None:
        async with self._lock:
            self._outcome.clear()
            with ExitStack() as cleanup:
                sources = [(file.name, await _opened(file, cleanup)) for file in event.files]
                hero = (self._hero.value or "").strip() or None
                result = await self._job.run(lambda: self._work(sources, hero))
        if result:
            self._show(result)
        self._changed()  # even a stopped import has added hands

    def _work(self, sources: Sequence[tuple[str, IO[bytes]]], hero: str | None) -> Imported:
        def progress(done: float) -> None:
            if self._job.stop.is_set():
                raise FoldlineError("The import was stopped.", fix="Drop the same files again to finish it.")
            self._job.progress(done, f"Importing: {done:.0%}")

        return import_hands(*sources, hero=hero, progress=progress)

    def _show(self, result: Imported) -> None:
        counts = {"Imported": result.imported, "Duplicates": result.duplicates, "Skipped": result.skipped}
        if result.hero_marked:
            counts["Hero marked"] = result.hero_marked
        with self._outcome:
            Markup().classes("compact").figures((name, f"{count:,}", "") for name, count in counts.items())
            skips = skip_blocks(result.skip_counts, MAX_EXAMPLES) if result.skip_counts else ()
            Markup().classes("skips").blocks([*remarks(result.warnings), *skips])


async def _opened(file: FileUpload, cleanup: ExitStack) -> IO[bytes]:
    if file.size() <= _HELD_BYTES:
        return BytesIO(await file.read())
    with on_disk(f"copy {file.name} to the temporary folder"):
        copy = cleanup.enter_context(TemporaryFile())  # noqa: SIM115
        async for chunk in file.iterate():
            await asyncio.to_thread(copy.write, chunk)
        copy.seek(0)
    return copy
