"""Starting the web app on this machine."""

import errno
import gc
import logging
import os
import socket
import threading
import webbrowser
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from weakref import WeakSet

import uvicorn
from fastapi import FastAPI
from nicegui import Client, ui
from nicegui import app as pages_app

from foldline.core.errors import FoldlineError
from foldline.core.messages import advice
from foldline.ranges import files_forbidden
from foldline.web import api, pages
from foldline.web.guard import MAX_BODY_BYTES, Guard

HOST = "127.0.0.1"
DEFAULT_PORT = 8377

_PORTS_TRIED = 20
_SWEEP_SECONDS = 10.0
_STATIC = Path(__file__).with_name("static")


def serve(port: int | None = None, *, browser: bool = True) -> None:
    """Run until Ctrl-C. With no `port`, the first free one from the default on is used; 0 picks any."""
    listener = _listen(port)
    address = f"http://{HOST}:{listener.getsockname()[1]}/"
    config = uvicorn.Config(
        _application(), log_level="warning", ws_max_size=MAX_BODY_BYTES, timeout_graceful_shutdown=2
    )
    pages_app.on_startup(lambda: _announce(address, browser=browser))
    _free_closed_tabs()
    # Every task of the server inherits this, so no request can make it read a file.
    with files_forbidden(), suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _application() -> Guard:
    # FastAPI's documentation pages load their scripts from the network.
    application = FastAPI(title="Foldline", docs_url=None, redoc_url=None, openapi_url="/api/v1/openapi.json")
    api.add_to(application)
    for module in iter_modules(pages.__path__):
        import_module(f"{pages.__name__}.{module.name}")
    pages_app.add_static_files("/static", _STATIC, max_cache_age=0)
    for sheet in sorted(_STATIC.glob("*.css")):
        ui.add_head_html(f'<link rel="stylesheet" href="/static/{sheet.name}">', shared=True)
    for script in sorted(_STATIC.glob("*.js")):
        ui.add_head_html(f'<script src="/static/{script.name}"></script>', shared=True)
    ui.run_with(
        application,
        title="Foldline",
        favicon=_STATIC / "icon.svg",
        dark=None,
        language="en-GB",
        reconnect_timeout=60,  # a solve outlives a short sleep of its tab
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return Guard(application)


def _free_closed_tabs() -> None:
    """A page is a web of cycles that may hold a solve. Left alone, an idle server would never collect it."""
    closed = WeakSet[Client]()
    pages_app.on_delete(closed.add)
    pages_app.timer(_SWEEP_SECONDS, lambda: closed and gc.collect())
    gc.freeze()  # what is loaded by now never dies, and searching it would hold up a key


def _listen(port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise FoldlineError(f"A port is from 0 to 65535, not {port}.", argument="port")
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((HOST, candidate))
        except OSError as error:
            reason = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        else:
            # Accepted sockets inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    fix = advice("Choose another with {port}.")
    raise FoldlineError(f"Cannot listen on port {candidate}: {reason}.", fix=fix, argument="port")


def _announce(address: str, *, browser: bool) -> None:
    print(f"Foldline is at {address} (Ctrl-C stops it)", flush=True)
    threading.Thread(target=_warm_up, daemon=True).start()
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _warm_up() -> None:
    """Load the equity kernels now, so that the first page with cards does not wait for them."""
    from foldline.showdown.headsup import warm_up

    try:
        warm_up(dead="2c")
    except Exception:  # the page that needs them will report it
        logging.getLogger("foldline").debug("The kernels did not load.", exc_info=True)
