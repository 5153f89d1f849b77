// A pad's outbox at the table, and the file that its taps can be saved as.
import { fill } from "../web/fill.js";
import { A_DAY, newId, outbox, store } from "../web/outbox.js";
import { canShare, isHomeScreenApp } from "../web/share-sheet.js";

// One request carries at most this many taps, which keeps it within the server's limit on a form.
const MOST_AT_ONCE = 100;

// If the start of a rubber was refused, and deals have been tapped for that rubber meanwhile, the
// start is queued again under a new id.
function startAgain(rest, start) {
  if (!rest.some((tap) => tap.began === start.write)) return rest;
  const write = newId();
  const moved = rest.map((tap) => (tap.began === start.write ? { ...tap, began: write } : tap));
  return [{ ...start, write }, ...moved];
}

// The rubber that the server last sent, and those begun on this phone since.
function asShown({ table, nameOf }) {
  const played = [...table.earlier.filter(({ lines }) => lines).reverse(), table];
  const rubbers = played.map(({ day, seats, dealer, lines }) => ({
    day,
    names: seats.map(nameOf),
    dealer,
    lines: lines.map(({ row, ...line }) => line),
  }));
  const since = table.storedLines[0]?.at ?? null;
  return { name: table.name, rules: table.rulesName, heard: table.now, since, rubbers };
}

export function tapQueue(pad) {
  const { all, add, amend, remove } = outbox(`scorepad-taps-${pad}`);
  const saved = store(`scorepad-saved-${pad}`);
  const screen = store(`scorepad-screen-${pad}`);
  const newest = () => all().pop()?.write;
  return {
    pad,
    all,
    add,
    screen,

    // The file may be saved from a page that cannot work out the rubbers, so they are kept here.
    keepShown(view, write) {
      const kept = screen.get();
      if (kept && kept.shown?.write !== write)
        screen.set({ ...kept, shown: { ...asShown(view), write } });
    },
    done: (taps, refused = []) => remove(taps, (rest) => refused.reduce(startAgain, rest)),
    hasWaitedLong: () => Date.now() - all()[0]?.at > A_DAY,

    // Says how many deals wait. An Undo takes back the tap that it names, and a Redo that Undo.
    waits({ changeWaits, oneWaits, manyWait }) {
      const takenBack = new Set();
      const standing = all()
        .reverse()
        .filter((tap) => !takenBack.has(tap.write) && takenBack.add(tap.undo ?? tap.revert));
      const count = standing.filter((tap) => tap.tricks || tap.misdeal || tap.call).length;
      return [changeWaits, oneWaits][count] ?? fill(manyWait, { count });
    },

    // Once all that waits has been saved as a file, its notice can be dismissed.
    copy: () => newest() && saved.get()?.write === newest() && saved.get(),
    noteCopy: (write) => saved.set({ write }),
    dismiss: () => saved.set({ write: newest(), isDismissed: true }),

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
    answer: ({ csrf_token, follows, rubber, ...given }) =>
      amend(given.write, { ...given, seen: follows }),
  };
}

// Returns whether the file was let through.
function download(file) {
  // A home-screen app shows the file in place of the page, with no Back button.
  if (isHomeScreenApp && !confirm(document.body.dataset.noWayBack)) return false;
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
  return true;
}

// The import takes this file, should the taps never get through.
export async function saveWaiting({ pad, all, screen, noteCopy }) {
  const { state, shown, clockAhead = 0 } = screen.get() ?? {};
  const taps = all().map((tap) => ({ ...tap, at: tap.at - clockAhead }));
  // An earlier release has left only the state that its taps were made on.
  const isShown = shown?.write === taps[taps.length - 1].write;
  const score = isShown ? { format_version: 2, shown } : { format_version: 1, state };
  const text = JSON.stringify({ format: "scorepad-waiting", ...score, pad, taps });
  const name = `scorepad-${new Date().toISOString().slice(0, 10)}.json`;
  const file = new File([text], name, { type: "application/json" });
  const isSaved =
    isHomeScreenApp && canShare(file)
      ? await navigator.share({ files: [file] }).then(
          () => true,
          ({ name }) => name !== "AbortError" && download(file),
        )
      : download(file);
  if (isSaved) noteCopy(taps.pop().write);
}
