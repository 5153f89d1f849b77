"""From a tap to the new score, on a slow phone with a slow connection."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import pads, servers
from benchmarks.browser import first_visit, tap_rubber
from benchmarks.client import require
from benchmarks.report import Row
from benchmarks.sizes import Sizes

_SLOWED = 4
_ROUND_TRIP = 150
_MOST_TO_SHOW = 100

# Leaves in `window.timed` the milliseconds from the finger's leaving a key to two frames: the
# first with the new deal, and the first in which that deal no longer waits for the server.
_STOPWATCH = """() => addEventListener("touchend", ({ timeStamp, target }) => {
    if (!target.closest("[name=tricks]")) return;
    const main = document.querySelector("main");
    const lines = () => main.querySelectorAll(".lines tbody").length;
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
    const confirmed = () => shown() && !main.querySelector(".lines .waiting");
    window.timed = Promise.all([painted(shown), painted(confirmed)]);
}, true)"""


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    links = pads.store(folder, *[pads.history(0)] * sizes.rubbers_tapped)
    times: list[list[float]] = []
    requested: list[str] = []
    taps = 0
    with servers.scorepad(folder) as server:
        for number, link in enumerate(links):
            with first_visit(server.port, link) as page:
                page.wait_for_timeout(1000)
                page.evaluate(_STOPWATCH)
                page.on("request", lambda request: requested.append(request.url))
                tools = page.context.new_cdp_session(page)
                tools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWED})
                tools.send("Network.enable")
                unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
                tools.send("Network.emulateNetworkConditions", unlimited | {"latency": _ROUND_TRIP})
                for name in tap_rubber(page, number):
                    taps += 1
                    if name == "tricks":
                        times.append(page.evaluate("window.timed"))
                browser = page.evaluate(r"navigator.userAgent.match(/Chrome\/(\d+)/)[1]")
    shown, confirmed = zip(*times, strict=True)
    require(min(confirmed) >= _ROUND_TRIP, "no confirmation sooner than a round trip")
    requests = sum(not url.endswith("/revision") for url in requested)
    yield Row(
        f"Tap to the painted score: Chromium {browser}, CPU slowed {_SLOWED}×",
        f"{median(shown):.0f} ms (the slowest of {len(times)}: {max(shown):.0f} ms)",
        f"under {_MOST_TO_SHOW} ms",
        median(shown) < _MOST_TO_SHOW,
    )
    yield Row(
        f"Tap to its confirmation, with a round trip of {_ROUND_TRIP} ms",
        f"{median(confirmed):.0f} ms; {requests} requests for {taps} taps",
        "one round trip",
        requests == taps and median(confirmed) < 2 * _ROUND_TRIP,
    )
