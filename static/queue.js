// The taps that the server has not confirmed yet. They outlive the tab, and go out in order.
// Each has an id of its own, so sending one twice stores it once.
import { store } from "./store.js";

// crypto.randomUUID is missing on plain HTTP.
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
}

export function tapQueue(name) {
  const kept = store(name);
  const all = () => kept.get() ?? [];
  return {
    all,
    add: (fields) => kept.set([...all(), { ...fields, write: newId(), at: Date.now() }]),
    done: (tap) => kept.set(all().filter((each) => each.write !== tap.write)),

    // The first tap was asked about. Those after it must follow where the answer sends it.
    answer(tap, { answer, seen, write }) {
      const isTwin = "tricks" in tap && answer !== "another";
      const follow = (later) => {
        if (later.seen !== tap.write) return [later];
        if (!isTwin) return [{ ...later, seen: write }];
        return "undo" in later || "revert" in later ? [] : [{ ...later, seen }];
      };
      const later = all().filter((each) => each.write !== tap.write);
      kept.set([{ ...tap, answer, seen, write }, ...later.flatMap(follow)]);
    },

    // A deal went into another rubber than it was tapped for, and so do the taps after it.
    moveOn: (from, to) =>
      kept.set(all().map((tap) => (tap.rubber === from ? { ...tap, rubber: to } : tap))),
  };
}
