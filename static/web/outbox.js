// The taps that the server has not confirmed yet, at the table and in a drive alike. They outlive
// the tab, and go out in order. Each has an id of its own, so sending one twice stores it once.
export const PATIENCE = 2000;
export const A_DAY = 86_400_000;

// What this phone keeps for a pad between visits. Where storage is blocked, it keeps it in memory.
export function store(name) {
  let inMemory = null;
  let blocked = false;
  return {
    get() {
      try {
        return blocked ? inMemory : JSON.parse(localStorage.getItem(name));
      } catch {
        return inMemory;
      }
    },
    set(value) {
      inMemory = value;
      try {
        localStorage.setItem(name, JSON.stringify(value));
      } catch {
        blocked = true;
      }
    },
  };
}

let hasAsked = false;

// Ask the browser to spare this site when it clears storage. Firefox would put the question to the
// player, and clears nothing until the disk is full.
export function askToKeep() {
  if (!hasAsked && !navigator.userAgent.includes("Firefox")) navigator.storage?.persist?.();
  hasAsked = true;
}

// crypto.randomUUID is missing on plain HTTP.
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
}

export function outbox(name) {
  const kept = store(name);
  const all = () => [...(kept.get() ?? [])];
  return {
    all,
    add(fields) {
      const tap = { ...fields, write: newId(), at: Date.now() };
      kept.set([...all(), tap]);
      return tap;
    },
    amend: (write, fields) =>
      kept.set(all().map((tap) => (tap.write === write ? { ...tap, ...fields } : tap))),
    // `mend` may change the taps that are left, in the same write to storage.
    remove: (taps, mend = (rest) => rest) =>
      kept.set(mend(all().filter((each) => !taps.some((tap) => tap.write === each.write)))),
  };
}

// The names of the outboxes that hold taps on this phone, for any pad or drive.
export function waitingOutboxes() {
  try {
    const names = Object.keys(localStorage).filter((name) => /^scorepad-(taps-|hands)/.test(name));
    return names.filter((name) => outbox(name).all().length);
  } catch {
    return [];
  }
}

export const formOf = ({ at, ...fields }) =>
  new URLSearchParams({ ...fields, waited: Date.now() - at });

let token = document.querySelector("[name=csrf_token]")?.value;
// Only a change in the browser's settings can cure blocked cookies.
let waitsForUser = false;

export const formToken = () => token;

async function attempt(address, request) {
  request.body.set("csrf_token", token);
  const answer = await fetch(address, request);
  // The cookie was gone. The answer brings a new one, and the token that goes with it.
  token = answer.headers.get("Scorepad-Token") ?? token;
  if (!answer.headers.has("Scorepad-Token") || request.body.has("resent"))
    return [answer, await answer.text()];
  request.body.set("resent", 1);
  return attempt(address, request);
}

// Returns the answer and its text, or neither. `whenSlow` is called if they keep a player waiting.
export async function post(address, body, { headers, whenSlow, extraTime = 0 }) {
  const controller = new AbortController();
  const timers = [
    setTimeout(whenSlow, PATIENCE),
    setTimeout(() => controller.abort(), 4 * PATIENCE + extraTime),
  ];
  const request = { method: "POST", body, headers, signal: controller.signal };
  const result = await attempt(address, request).catch(() => []);
  timers.forEach(clearTimeout);
  waitsForUser = !!result[0]?.headers.has("Scorepad-Token");
  return result;
}

// Hand the `next` taps to `deliver` for as long as it says to go on. Try again every second, even
// in a hidden tab. Returns a function that tries at once.
export function keepSending(next, deliver) {
  let isSending = false;

  async function send() {
    if (isSending) return;
    isSending = true;
    try {
      while (next().length && (await deliver(next())));
    } finally {
      isSending = false;
    }
  }

  setInterval(() => waitsForUser || send(), 1000);
  addEventListener("online", send);
  document.addEventListener("visibilitychange", send);
  return send;
}
