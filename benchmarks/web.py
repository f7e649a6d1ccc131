"""From a key to the painted figure on the Calculators page: idle, and while a flop is solving."""

import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Page
from timing import report

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))
from browsing import chromium, running_server, visit

TARGET_MS = 100
KEYS = 60
PAUSE_SECONDS = 0.15  # a brisk typist
SOLVE_SECONDS = 40
FLOP = "6max 0.5/1: BTN r2.5, BB c | Ks7d2c"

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


def main() -> None:
    with tempfile.TemporaryDirectory() as home, running_server(Path(home)) as address, chromium() as browser:
        solve(address, 1)  # so that the keys meet the solver at work, not its compiler
        page = visit(browser.new_page(viewport={"width": 1400, "height": 900}), f"{address}/?size=7")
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


if __name__ == "__main__":
    main()
