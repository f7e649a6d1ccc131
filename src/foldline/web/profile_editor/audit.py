"""The audit of the profile in force."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from foldline.core.messages import Mention, worded
from foldline.core.work import Progress
from foldline.profile.entries import Profile
from foldline.render.blocks import Block, Paste
from foldline.render.views import blocks_of
from foldline.web.figures import Markup
from foldline.web.frame import div
from foldline.web.jobs import Job


class Audit:
    def __init__(self, profile: Callable[[], Profile], settle: Callable[[], Awaitable[None]]) -> None:
        """`settle` waits until what was just typed is in force."""
        self._profile, self._settle = profile, settle
        with div("buttons"):
            ui.button("Audit", icon="fact_check", on_click=self._run).props("outline")
            self._words = ui.label("Look for weak entries over a spread of usual spots.").classes("muted")
        self._job = Job(can_stop=False)
        self._report = Markup().classes("pe-audit")

    def outdate(self) -> None:
        if self._report.content:
            self._report.classes("stale")
            self._words.text = "The profile has changed since this audit."

    async def _run(self) -> None:
        await self._settle()
        profile = self._profile()
        if (blocks := await self._job.run(lambda: _audited(profile, self._job.progress))) is not None:
            self._report.classes(remove="stale").blocks(blocks)
            self._words.text = ""
            if profile is not self._profile():
                self.outdate()


def _audited(profile: Profile, progress: Progress) -> list[Block]:
    from foldline.study.playing.audit import audit  # slow to load, and seldom wanted

    blocks = blocks_of(audit(profile, progress=progress))
    return [_bare_line(block) if isinstance(block, Paste) else block for block in blocks]


def _bare_line(example: Paste) -> Paste:
    """The view gives an example as an option's value. Here it is pasted into the preview's box."""
    return Paste(worded(example.text, lambda part: part.value if isinstance(part, Mention) else "").strip())
