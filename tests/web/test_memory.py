"""What a server keeps of a tab that has gone."""

import os
import subprocess
import sys

# The collector is off, as it is in effect on an idle server. The test's own patience ends a wait for ever.
SERVER = """
import asyncio, gc, os, sys, weakref
from urllib.request import ProxyHandler, build_opener
from nicegui import Client, background_tasks
from foldline.cli import main
from foldline.web import server

usual = gc.get_threshold()

async def open_and_close(address):
    assert gc.get_threshold() == usual, "the server has a command's threshold"
    gc.disable()
    for path in ("", "ranges", "table", "flops", "hands"):
        (await asyncio.to_thread(build_opener(ProxyHandler({})).open, address + path)).close()
    tabs = weakref.WeakSet(Client.instances.values())
    assert len(tabs) >= 5
    list(map(Client.delete, list(tabs)))
    while tabs:
        await asyncio.sleep(0.05)

def end(task):
    print(task.exception() or "freed", flush=True)
    os._exit(0)

server._SWEEP_SECONDS = 0.2
server._announce = lambda at, browser: background_tasks.create(open_and_close(at)).add_done_callback(end)
sys.argv = ["foldline", "web", "--port", "0", "--no-browser"]
main()
"""


def test_the_server_collects_as_usual_and_frees_closed_tabs(tmp_path):
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    run = subprocess.run(
        [sys.executable, "-c", SERVER],
        capture_output=True,
        text=True,
        env=plain | {"FOLDLINE_HOME": str(tmp_path)},
        timeout=180,
    )
    assert run.stdout.strip() == "freed", run.stderr
