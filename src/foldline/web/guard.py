"""Keeping other sites out. A page anywhere on the web can make a browser call this machine."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 1_000_000
MAX_UPLOAD_BYTES = 500_000_000

_LOCAL = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_UPLOAD = re.compile(r"/_nicegui/client/[^/]+/upload/[^/]+")
_POLICY_VIOLATION = 1008
_HEADERS = {
    # Vue compiles its templates in the page, which takes inline and evaluated scripts.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Wraps the whole application, so that it covers every route and the socket."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        limit = MAX_UPLOAD_BYTES if _UPLOAD.fullmatch(scope["path"]) else MAX_BODY_BYTES
        length = headers.get("content-length", "0")
        if (foreign := _foreign(headers)) and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        elif foreign:
            await JSONResponse({"detail": foreign}, 403)(scope, receive, send)
        elif length.isdigit() and int(length) > limit:
            await JSONResponse({"detail": _too_large(limit)}, 413)(scope, receive, send)
        else:
            await self.app(scope, _limited(receive, limit), _with_headers(send))


def _foreign(headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not _LOCAL.fullmatch(host):
        return "Foldline answers only as 127.0.0.1 or localhost."
    # Images and scripts are fetched with no Origin. A link that the user follows is welcome.
    embedded = (
        headers.get("sec-fetch-site") in ("cross-site", "same-site")
        and headers.get("sec-fetch-dest") != "document"
    )
    if embedded or headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return "Foldline does not answer other sites."
    return None


def _too_large(limit: int) -> str:
    return f"The request is too large: the limit is {limit:,} bytes."


def _limited(receive: Receive, limit: int) -> Receive:
    """A body sent in chunks states no length, so it is counted as it comes."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return counting


def _with_headers(send: Send) -> Send:
    async def adding(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        await send(message)

    return adding
