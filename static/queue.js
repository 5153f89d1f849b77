// The taps that the server has not confirmed yet. They outlive the tab, and go out in order.
// Each has an id of its own, so sending one twice stores it once.
import { store } from "./store.js";

// So many fit in one request.
const MOST_AT_ONCE = 150;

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
    done: (taps) => kept.set(all().filter((each) => !taps.some(({ write }) => write === each.write))),

    // One rubber's taps go together, so that the server can compare them all with what it has.
    next() {
      const taps = all().slice(0, MOST_AT_ONCE);
      const end = taps.findIndex((tap) => tap.rubber !== taps[0].rubber);
      return end < 0 ? taps : taps.slice(0, end);
    },

    // A question's form holds the tap that it is about. That tap now goes with the answer.
    answer({ csrf_token, rubber, follows, ...given }) {
      const answered = (tap) => ({ ...given, seen: follows, rubber: tap.rubber, at: tap.at });
      kept.set(all().map((tap) => (tap.write === given.write ? answered(tap) : tap)));
    },
  };
}
