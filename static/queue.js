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
  const undosOf = (tap) =>
    all()
      .filter((each) => each.undo === "deal" && each.seen === tap.write)
      .map((each) => each.write);
  return {
    all,
    add: (fields) => kept.set([...all(), { ...fields, write: newId(), at: Date.now() }]),
    done: (tap) => kept.set(all().filter((each) => each.write !== tap.write)),

    // A deal that was not stored, and has been undone since, needs no question.
    dropIfUndone(tap) {
      const undos = undosOf(tap);
      const isUndone = undos.some((undo) => !all().some((each) => each.revert === undo));
      const stays = (each) =>
        ![each.write, each.seen].includes(tap.write) && !undos.includes(each.revert);
      if (isUndone) kept.set(all().filter(stays));
      return isUndone;
    },

    // The first tap was asked about. Those after it must follow where the answer sends it.
    answer(tap, { answer, seen, write }) {
      const isTwin = "tricks" in tap && answer !== "another";
      // Undo and Redo of this phone's deal are not meant for the other phone's.
      const dropped = isTwin ? [tap.write, ...undosOf(tap)] : [tap.write];
      const later = all()
        .filter((each) => !dropped.includes(each.write) && !dropped.includes(each.revert))
        .map((each) => (isTwin ? { ...each, matched: `${each.matched ?? ""} ${seen}` } : each))
        .map((each) => (each.seen === tap.write ? { ...each, seen: isTwin ? seen : write } : each));
      kept.set([{ ...tap, answer, seen, write }, ...later]);
    },

    // A deal went into another rubber than it was tapped for, and so do the taps after it.
    moveOn: (from, to) =>
      kept.set(all().map((tap) => (tap.rubber === from ? { ...tap, rubber: to } : tap))),
  };
}
