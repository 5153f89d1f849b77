"""The measures in Chromium, at an address like one on a home network."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from statistics import median

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.phone import Scorer, require
from benchmarks.report import Row
from benchmarks.rubbers import DEALS_PER_RUBBER, rubber_of_ten
from benchmarks.servers import Run
from tests.support.chromium import HOME_NETWORK, PHONE, launch

_SLOWED = 4
_ROUND_TRIP = 150
_BETWEEN_TAPS = 700

# Leaves in `window.timed` the milliseconds from the finger's leaving a key to two frames: the
# first with the new deal, and the first in which that deal no longer waits for the server.
_STOPWATCH = """() => addEventListener("touchend", ({ timeStamp, target }) => {
    if (!target.closest("[name=tricks]")) return;
    const main = document.querySelector("main");
    const lines = () => main.querySelectorAll(".ledger tbody").length;
    const before = lines();
    const painted = (holds) => new Promise((resolve, reject) => {
        const observer = new MutationObserver(() => {
            if (!holds()) return;
            observer.disconnect();
            // A message sent as a frame begins arrives once that frame is drawn.
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(performance.now() - timeStamp);
            requestAnimationFrame(() => port2.postMessage(null));
        });
        observer.observe(main, { subtree: true, childList: true, attributes: true });
        setTimeout(() => reject(new Error("The tap was not shown and confirmed.")), 10000);
    });
    const shown = () => lines() > before;
    const confirmed = () => shown() && !main.querySelector(".ledger .waiting");
    window.timed = Promise.all([painted(shown), painted(confirmed)]);
}, true)"""


@contextmanager
def _new_phone() -> Iterator[Page]:
    with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
        yield chromium.new_page(viewport=PHONE, is_mobile=True, has_touch=True, locale="en-GB")


def _visit(page: Page, port: int, link: str) -> None:
    page.goto(f"http://{HOME_NETWORK}:{port}{link}")
    page.wait_for_timeout(1000)


def tap(run: Run) -> Iterator[Row]:
    times: list[list[float]] = []
    requested: list[str] = []
    taps = 0
    with run.empty() as server:
        for seed in range(run.size(2, 1)):
            with _new_phone() as page:
                _visit(page, server.port, server.phone().start_pad())
                _slow_down(page)
                page.evaluate(_STOPWATCH)
                page.on("request", lambda request: requested.append(request.url))
                for deal in rubber_of_ten(seed)[: run.size(DEALS_PER_RUBBER, 2)]:
                    _tap(page, f"[name=tricks][value='{deal.ns_tricks}']")
                    times.append(page.evaluate("window.timed"))
                    taps += 1
                    if page.locator("main [name=honours][value=none]").count():
                        _tap(page, "[name=honours][value=none]")
                        taps += 1
    shown, confirmed = zip(*times, strict=True)
    require(min(confirmed) >= _ROUND_TRIP, "no confirmation sooner than a round trip")
    requests = sum(not url.endswith("/revision") for url in requested)
    yield Row(
        f"Tap to the painted score, CPU slowed {_SLOWED}×",
        f"median {median(shown):.0f} ms, slowest of {len(shown)} {max(shown):.0f} ms",
        "median 50 ms, slowest 100",
        median(shown) <= 50 and max(shown) <= 100,
    )
    yield Row(
        f"A tap's confirmation, with a round trip of {_ROUND_TRIP} ms",
        f"{median(confirmed):.0f} ms; {requests} requests for {taps} taps",
        "one round trip",
        requests == taps and median(confirmed) < 2 * _ROUND_TRIP,
    )


def _slow_down(page: Page) -> None:
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWED})
    tools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    tools.send("Network.emulateNetworkConditions", unlimited | {"latency": _ROUND_TRIP})


def _tap(page: Page, selector: str) -> None:
    button = page.locator(f"main button{selector}")
    expect(button).to_be_enabled()
    box = button.bounding_box()
    # A locator's own tap runs checks in the page, which would be timed with the tap.
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(_BETWEEN_TAPS)


def first_visit(run: Run) -> Iterator[Row]:
    with run.empty() as server, _new_phone() as page:
        phone, requests = server.phone(), []
        scorer = Scorer(phone, link := phone.start_pad())
        for _ in range(DEALS_PER_RUBBER - 1):
            scorer.deal()
        page.on("request", lambda request: requests.append(request))
        _visit(page, server.port, link)
        files = [each for each in requests if not each.url.endswith("/revision")]
        require(all(each.response().ok for each in files), "every file to be found")
        sizes = [each.sizes() for each in files]
    sent = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) / 1000
    figure = f"{sent:.1f} kB in {len(files)} answers"
    yield Row("First visit to the table screen", figure, "45 kB", sent <= 45)
