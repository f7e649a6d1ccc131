import os

import pytest
from playwright.sync_api import expect
from web.browsing import chromium, running_server

PATIENCE_MS = 1000 * int(os.environ.get("FOLDLINE_PATIENCE", 90))  # a first run compiles the kernels

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def server_home(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("shared")) as address:
        yield address


@pytest.fixture(scope="module")
def server(request, server_home):
    """A module that saves nothing says so, and is spared the start of a server of its own."""
    if getattr(request.module, "SAVES_NOTHING", False):
        yield request.getfixturevalue("shared_server")
        return
    with running_server(server_home) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def tabs(browser, server):
    """A browser profile. No page of it may log an error, or ask for anything off this machine."""
    context = browser.new_context(base_url=server, viewport={"width": 1400, "height": 1000})
    context.set_default_timeout(PATIENCE_MS)
    faults = []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on(
        "request", lambda sent: sent.url.startswith((server, "data:", "blob:")) or faults.append(sent.url)
    )
    yield context
    context.close()
    assert faults == []


@pytest.fixture
def page(tabs):
    return tabs.new_page()
