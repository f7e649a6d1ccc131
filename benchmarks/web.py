"""From a key to the painted figure, idle and while a flop is solving; and memory over many page loads."""

import argparse
import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from playwright.sync_api import Page
from timing import report

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))
from browsing import chromium, running_server, visit

TARGET_MS = 100
KEYS = 60
PAUSE_SECONDS = 0.15  # a brisk typist
SOLVE_SECONDS = 40
FLOP = "6max 0.5/1: BTN r2.5, BB c | Ks7d2c"

LOADS = 1200
MOST_GROWTH = 1.1  # from the second quarter of the loads to the last
KEPT_SECONDS = 70  # a tab that has gone may come back for a minute, and is then swept
RIVER = {"line": f"{FLOP} x, x | 5d x, x | 9h", "oop_range": "22+,A2s+,KTo+", "ip_range": "55+,A8s+,KJo+"}
PAGES = [  # loaded in turn
    "/",
    f"/study?{urlencode({'line': '6max 0.5/1: BTN r2.5, BB'})}",
    f"/solver?{urlencode(RIVER)}",
    *(f"/study?tab={tab}" for tab in ("sizes", "review", "read", "flops")),
    "/preflop",
    "/hands",
    "/drill",
    "/table",
    "/ranges",
    "/flops",
    "/library",
]

# The clock runs in the page: from the key's own time stamp until the frame with the new figure is painted.
WATCH = """() => {
  const tiles = document.querySelector(".calc-answer");
  const read = () => tiles.querySelector("[data-figure] strong").textContent;
  const before = read();
  window.timed = new Promise(done => {
    let pressed;
    addEventListener("keydown", key => pressed = key.timeStamp, {once: true, capture: true});
    new MutationObserver((_, observer) => {
      if (read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    }).observe(tiles, {subtree: true, childList: true, characterData: true});
  });
}"""
ROUND_TRIP = """async () => {
  const start = performance.now();
  await (await fetch("/static/icon.svg", {cache: "no-store"})).text();
  return performance.now() - start;
}"""


def type_keys(page: Page, count: int) -> tuple[list[float], list[float]]:
    """Milliseconds for each key, and for a bare HTTP round trip after each."""
    keys, trips = [], []
    for number in range(count):
        page.evaluate(WATCH)
        page.keyboard.press("Backspace" if number % 2 else str(number // 2 % 10))
        keys.append(page.evaluate("window.timed"))
        time.sleep(PAUSE_SECONDS)
        trips.append(page.evaluate(ROUND_TRIP))
    return keys, trips


def solve(address: str, seconds: int) -> dict[str, object]:
    body = json.dumps({"line": FLOP, "time": f"{seconds}s"}).encode()
    request = Request(f"{address}/api/v1/solve", body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def summarise(what: str, keys: list[float], trips: list[float]) -> None:
    median, slow, trip = (
        statistics.median(keys),
        statistics.quantiles(keys, n=20)[-1],
        statistics.median(trips),
    )
    measured = f"median {median:.0f} ms, 95% {slow:.0f} ms; bare HTTP {trip:.1f} ms ({median / trip:.1f}x)"
    report(what, measured, f"{TARGET_MS} ms", slow <= TARGET_MS)


def time_keys(page: Page, address: str) -> None:
    solve(address, 1)  # so that the keys meet the solver at work, not its compiler
    visit(page, f"{address}/?size=7")
    page.locator("[data-figure]").first.wait_for()
    page.get_by_label("Your bet", exact=True).press("End")
    type_keys(page, 6)
    summarise("Key to figure, idle", *type_keys(page, KEYS))
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solve, address, SOLVE_SECONDS)
        time.sleep(3)
        times = type_keys(page, KEYS)
        overlapped = not solving.done()
        solving.result()
    if not overlapped:
        sys.exit("The solve ended before the last key, so there is no figure for typing during one.")
    summarise("Key to figure, while a flop is solving", *times)


def weigh_loads(page: Page, address: str, loads: int) -> None:
    """The server's resident memory at its highest in each quarter of the loads."""
    (server,) = (child for child in psutil.Process().children() if "--no-browser" in child.cmdline())
    page.on("response", lambda reply: reply.status < 400 or print(f"{reply.url} answered {reply.status}"))
    paths, peaks, started = cycle(PAGES), [], time.monotonic()
    for quarter in range(4):
        sizes = []
        for path in islice(paths, loads // 4):
            visit(page, address + path)
            sizes.append(server.memory_info().rss / 2**20)
        peaks.append(max(sizes))
        if quarter == 1:
            is_settled = time.monotonic() - started > KEPT_SECONDS
    growth = peaks[3] / peaks[1]
    measured = f"{', '.join(f'{peak:.0f}' for peak in peaks)} MB by quarter ({growth:.2f}x)"
    report(f"Memory over {loads // 4 * 4:,} page loads", measured, f"{MOST_GROWTH}x", growth <= MOST_GROWTH)
    if not is_settled:
        print(
            f"Too few loads to judge: the first half must take over {KEPT_SECONDS} s, until tabs are freed."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["keys", "memory"], help="only this measurement")
    parser.add_argument("--loads", type=int, default=LOADS, help="the page loads to measure memory over")
    options = parser.parse_args()
    if options.loads < 4:
        parser.error("--loads must be 4 or more")
    parts = {"keys": time_keys, "memory": partial(weigh_loads, loads=options.loads)}
    for name in [options.part] if options.part else parts:
        # A server for each, so that the flop's solve is no part of the memory.
        with (
            tempfile.TemporaryDirectory() as home,
            running_server(Path(home)) as address,
            chromium() as browser,
        ):
            parts[name](browser.new_page(viewport={"width": 1400, "height": 900}), address)


if __name__ == "__main__":
    main()
