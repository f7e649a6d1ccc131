"""A real server and a real Chromium, for the tests, the benchmarks and the manual's screenshots."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import sync_playwright

# Without these, Chromium calls home as it starts.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def running_server(home):
    """The address of `foldline web`, keeping its data in `home`. It must log no fault."""
    command = [sys.executable, "-m", "foldline", "web", "--port", "0", "--no-browser"]
    log = home / "server.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            env=os.environ | {"FOLDLINE_HOME": str(home)},
        ) as server,
    ):
        try:
            announced = re.search(r"http://[\d.:]+", server.stdout.readline())
            assert announced, log.read_text()
            yield announced[0]
        finally:
            server.terminate()
    assert "Traceback" not in log.read_text(), log.read_text()


@contextmanager
def chromium():
    """The system's Chromium, or else Playwright's own."""
    path = (
        os.environ.get("FOLDLINE_CHROMIUM")
        or shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


def visit(page, path):
    """Open a page, and wait until its socket is connected."""
    page.goto(path)
    page.wait_for_function("window.did_handshake === true")
    return page


def study_query(link):
    """The keys of a link to the Study page."""
    address = urlsplit(link.get_attribute("href"))
    assert address.path == "/study"
    return dict(parse_qsl(address.query))


def figure(page, name):
    return page.locator(f'[data-figure="{name}"] strong')


def mistake(page, field):
    return page.locator(f'[data-mistake="{field}"]')


def field(page, name):
    return page.locator(f'[data-field="{name}"]')


def open_tab(page, name):
    tab = page.get_by_role("tab", name=name)
    tab.click()
    page.locator('[role=tab][aria-selected="true"]', has_text=name).wait_for()


def go(page):
    """Press the button that solves."""
    page.locator("[data-go]:visible").click()


def reload(page):
    page.reload()
    page.wait_for_function("window.did_handshake === true")
