// The taps that the server has not confirmed yet. They outlive the tab, and go out in order.
// Each has an id of its own, so sending one twice stores it once.

// One request carries at most this many taps, which keeps it within the server's limit on a form.
const MOST_AT_ONCE = 100;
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

export function tapQueue(pad) {
  const kept = store(`scorepad-taps-${pad}`);
  const screen = store(`scorepad-screen-${pad}`);
  const all = () => kept.get() ?? [];
  return {
    pad,
    all,
    screen,
    add: (fields) => kept.set([...all(), { ...fields, write: newId(), at: Date.now() }]),
    // Take answered taps out of the queue. If the start of a rubber was refused, and deals have
    // been tapped for that rubber meanwhile, the start is queued again under a new id.
    done(taps, refusedIds = []) {
      let rest = all().filter((each) => !taps.some((tap) => tap.write === each.write));
      for (const start of taps.filter((tap) => refusedIds.includes(tap.write))) {
        if (!rest.some((tap) => tap.began === start.write)) continue;
        const write = newId();
        const moved = rest.map((tap) =>
          tap.began === start.write ? { ...tap, began: write } : tap,
        );
        rest = [{ ...start, write }, ...moved];
      }
      kept.set(rest);
    },
    hasWaitedLong: () => Date.now() - all()[0]?.at > A_DAY,

    // A rubber's taps go together, so that the server can compare them all with what it has.
    next() {
      const taps = all();
      const cut = taps
        .slice(0, MOST_AT_ONCE)
        .map((tap) => "next" in tap)
        .lastIndexOf(true);
      return taps.length > MOST_AT_ONCE ? taps.slice(0, cut > 0 ? cut : MOST_AT_ONCE) : taps;
    },

    // A question's form holds the tap that it is about. That tap now goes with the answer.
    answer({ csrf_token, follows, ...given }) {
      const answered = (tap) => ({ ...tap, ...given, seen: follows, rubber: tap.rubber });
      kept.set(all().map((tap) => (tap.write === given.write ? answered(tap) : tap)));
    },
  };
}
