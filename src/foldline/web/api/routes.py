"""Answering a request off the event loop, and describing the routes in OpenAPI."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http import HTTPMethod
from importlib.metadata import version
from threading import Event
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.requests import ClientDisconnect

from foldline.commands import COMMANDS, Command
from foldline.commands.wording import in_request, option_named
from foldline.core.arguments import unchecked
from foldline.core.errors import FoldlineError, StoppedError, did_you_mean, explained, quoted
from foldline.core.results import reworded
from foldline.core.work import lower_priority
from foldline.ranges import files_forbidden
from foldline.web.api.body import Body, ShapeError
from foldline.web.api.calls import call

PREFIX = "/api/v1"
SERVED = {name: command for name, command in COMMANDS.items() if command.in_api}
MAX_SOLVES = 4  # one runs, and the rest wait
MAX_CALCULATIONS = 256
_CALCULATING_THREADS = 4

_REFUSALS = {
    400: "Bad input.",
    413: "The body is too large.",
    422: "Not this command's arguments by name.",
    429: "Too many requests are waiting.",
    500: "The input is not at fault: a disk is full or failing, or memory ran out.",
}
_ERROR_KEYS = {
    "detail": {"type": "string"},
    "argument": {"type": "string", "description": "The key at fault, if there is one."},
    "line": {"type": "integer", "description": "The line at fault in a text, counted from 1."},
}
_DETAIL = {"type": "object", "properties": _ERROR_KEYS, "required": ["detail"]}


class _Queue:
    """Threads of the API's own, so that no number of requests can starve the pages."""

    def __init__(self, threads: int, places: int, what: str, *, slow: bool = False) -> None:
        self._pool = ThreadPoolExecutor(threads, "api", lower_priority if slow else None)
        self._free = places
        self._full = f"{places} {what} are running or waiting. Try again when one has ended."

    async def answer(self, request: Request, respond: Callable[[bytes, Event], Response]) -> Response:
        body, stop = await request.body(), Event()
        if not self._free:
            return _refusal(429, self._full)
        self._free -= 1
        work: asyncio.Future[Response] = asyncio.wrap_future(self._pool.submit(respond, body, stop))
        # After the body, only a disconnection comes.
        hung_up: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return work.result()
        finally:
            stop.set()
            work.cancel()
            hung_up.cancel()
            self._free += 1


def add_to(application: FastAPI) -> None:
    solves = _Queue(1, MAX_SOLVES, "solves", slow=True)
    calculations = _Queue(_CALCULATING_THREADS, MAX_CALCULATIONS, "requests")
    for name, command in SERVED.items():
        body = Body(command)
        application.post(
            f"{PREFIX}/{name}",
            operation_id=name,
            summary=command.summary,
            response_description=f"What `foldline {name} --json` prints.",
            responses={code: {"description": why, **_as_json(_DETAIL)} for code, why in _REFUSALS.items()},
            openapi_extra={"requestBody": {"required": True, **_as_json(body.schema())}},
        )(_endpoint(command, body, solves, calculations))

    @application.get("/openapi.json", include_in_schema=False)
    async def schema() -> dict[str, Any]:
        return application.openapi()

    @application.api_route(f"{PREFIX}/{{name:path}}", methods=list(HTTPMethod), include_in_schema=False)
    async def astray(name: str) -> Response:
        if name in SERVED:
            return _refusal(405, "Send the arguments with POST, as one JSON object.", {"Allow": "POST"})
        fix = f"{did_you_mean(name, SERVED)} There are {', '.join(SERVED)}."
        return _refusal(404, f"The API has no command {quoted(name)}.\n{fix.strip()}")

    application.version = version("foldline")


def _endpoint(
    command: Command, body: Body, solves: _Queue, calculations: _Queue
) -> Callable[[Request], Awaitable[Response]]:
    respond = partial(_answer, command, body)

    async def endpoint(request: Request) -> Response:
        try:
            if command.often_instant:
                with suppress(StoppedError):
                    return await calculations.answer(request, partial(respond, may_solve=False))
            return await (solves if command.solves else calculations).answer(request, respond)
        except ClientDisconnect:
            return _refusal(400, "The caller hung up.")

    return endpoint


def _answer(command: Command, body: Body, sent: bytes, stop: Event, *, may_solve: bool = True) -> Response:
    """Unless it `may_solve`, it raises StoppedError where a solve would start."""
    if not may_solve:
        stop.set()
    word = partial(in_request, command)
    try:
        with files_forbidden(), unchecked():
            result = call(command, body.read(sent), stop)
    except (FoldlineError, OSError, MemoryError) as fault:
        if (error := explained(fault)).is_failure:
            return _refusal(500, error.worded(word))
        if isinstance(error, StoppedError) and not may_solve:
            raise
        argument = error.argument and option_named(error.argument, command).key
        status = 422 if isinstance(error, ShapeError) else 400
        return _refusal(status, error.worded(word), argument=argument, line=error.line)
    answer = json.dumps(reworded(result.to_json(), word), allow_nan=False)
    return Response(answer, media_type="application/json")


def _refusal(status: int, message: str, headers: dict[str, str] | None = None, **place: object) -> Response:
    body = {"detail": message} | {key: value for key, value in place.items() if value}
    # Escaped to ASCII, because a message can quote a lone surrogate, which UTF-8 cannot hold.
    return Response(json.dumps(body), status, headers, "application/json")


def _as_json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
