// Keep a page fresh by asking the server again and again.
import { pageAddress } from "./address.js";

const PAUSES_TO_WAIT = 5;

// Call `ask` after every pause while the page is in view, and at once on waking. A hidden page asks
// nothing. `ask` gets a signal for its requests, and `lost` is called if they fail or stall.
export function poll(pause, ask, lost) {
  let asking = null;

  async function askInTurn() {
    if (document.hidden || asking) return;
    const request = (asking = new AbortController());
    const timer = setTimeout(() => request.abort(), PAUSES_TO_WAIT * pause);
    try {
      await ask(request.signal);
    } catch {
      if (asking === request) lost();
    }
    clearTimeout(timer);
    if (asking === request) asking = null;
  }

  // A request made before the phone slept may never be answered, so do not wait for it.
  function wake() {
    const stale = asking;
    asking = null;
    stale?.abort();
    askInTurn();
  }

  setInterval(askInTurn, pause);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
}

// Fetch this page again. With `headers` that ask for a fragment, `kind` says which one came.
export async function fetchPage(signal, headers, address = pageAddress()) {
  const answer = await fetch(address, { headers, signal });
  const kind = answer.headers.get("Scorepad-Answer");
  return { status: answer.status, kind, text: await answer.text() };
}

export const parse = ({ text }) => new DOMParser().parseFromString(text, "text/html");
