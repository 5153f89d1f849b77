// Ask for the pad's revision once a second while the page is in view, and at once on waking.
export function watch(url, { heard, lost = () => {}, busy = () => false }) {
  let asking = null;

  async function ask() {
    if (document.hidden || asking || busy()) return;
    const request = (asking = new AbortController());
    const timer = setTimeout(() => request.abort(), 5000);
    try {
      const answer = await fetch(url, { signal: request.signal });
      if (answer.ok) await heard(await answer.text(), request.signal);
      else await lost(answer.status);
    } catch {
      if (asking === request) lost(0);
    }
    clearTimeout(timer);
    if (asking === request) asking = null;
  }

  // A request made before the phone slept may never be answered, so do not wait for it.
  function wake() {
    const stale = asking;
    asking = null;
    stale?.abort();
    ask();
  }

  setInterval(ask, 1000);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
}
