"""A page's time stands still until its test moves it, so a slow computer changes no result.

The page's timers run only in `let_pass`, and its time of day changes only in `set_time`.
"""

from tests.support.chromium import devtools

# Counts the requests, frames and messages that the page waits for. It runs before the clock is
# stopped, so that frames and `realTimeout` can be kept from that.
_COUNT_WORK = """{
    window.underWay = 0;
    for (const [owner, name] of [[window, "fetch"], [Response.prototype, "text"]]) {
        const real = owner[name];
        owner[name] = function (...given) {
            underWay += 1;
            return real.apply(this, given).finally(() => (underWay -= 1));
        };
    }
    const realFrame = requestAnimationFrame;
    const frame = (job) => {
        underWay += 1;
        return realFrame((time) => ((underWay -= 1), job(time)));
    };
    Object.defineProperty(window, "requestAnimationFrame", { get: () => frame, set() {} });
    window.MessageChannel = class extends MessageChannel {
        constructor() {
            const { port1, port2 } = super();
            const post = port2.postMessage.bind(port2);
            port2.postMessage = (message) => ((underWay += 1), post(message));
            port1.addEventListener("message", () => (underWay -= 1));
        }
    };
    window.realTimeout = setTimeout.bind(window);
}"""
_IS_QUIET = 'document.readyState === "complete" && !window.underWay'
# The longest that a page keeps a button from being tapped.
_SECONDS_HELD = 5


def stop_time(context, at):
    """Call it before the context has a page."""
    context.add_init_script(_COUNT_WORK)
    context.clock.pause_at(at)
    context.clock.set_fixed_time(at)


def set_time(page, time):
    page.clock.set_fixed_time(time)


def set_animation_speed(page, times):
    """A new page takes no taps until an animation has ended. At 0 it never does."""
    devtools(page).send("Animation.setPlaybackRate", {"playbackRate": times})


def once_quiet(page, question="true"):
    """Wait until the page is drawn and has dealt with every answer, and then ask it this."""
    page.wait_for_load_state()
    answer = page.wait_for_function(f"() => {_IS_QUIET} && String(Boolean({question}))")
    return question == "true" or answer.json_value() == "true"


def let_pass(page, seconds=1):
    """Run the page's timers. No request grows late, since each second waits for its answers."""
    once_quiet(page)
    for _ in range(seconds):
        page.clock.run_for(1000)
        once_quiet(page)


def reconnect(page):
    """End `set_offline`, and give the page its next second in which to notice."""
    once_quiet(page)
    page.context.set_offline(False)
    let_pass(page)


def set_hidden(page, is_hidden):
    """Put the page behind another tab, or bring it back."""
    once_quiet(page)
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )
    once_quiet(page)


def tap(control):
    """Tap it as soon as the page would let a player."""
    once_quiet(control.page)
    for _ in range(_SECONDS_HELD):
        if not control.get_attribute("aria-disabled"):
            break
        let_pass(control.page)
    control.click()
