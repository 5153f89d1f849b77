// The table screen: the server's last word, with the waiting taps played on top of it.
import { afterPaint, applyHolds, steadily } from "../web/steady.js";
import { link } from "../web/watch.js";
import { announcement, draw } from "./draw.js";
import { updateMore } from "./more.js";
import { paint } from "./paint.js";
import { eveningAt, predict } from "./predict.js";
import { tapQueue } from "./queue.js";
import { lookUp } from "./score.js";
import { situationOf } from "./situation.js";
import { dateOf } from "./words.js";

const [main, place, voice, form] = ["main", "[data-screen]", "[data-spoken]", "#tap"].map((each) =>
  document.querySelector(each),
);
const { lang } = document.documentElement;
let clockAhead, lastGist;

export const queue = tapQueue(main.dataset.store);
// `local` is what only this phone knows. table.js and connection.js keep it up to date.
export const screen = { start, redraw, take, now, heardAt: 0, local: { canScore: !!form, link } };

function speak() {
  const [text, gist] = announcement(screen.view);
  if (lastGist && gist !== lastGist) voice.textContent = text;
  lastGist = gist;
}

const more = () => updateMore(screen.view);

// Times go by the server's clock, since the phone's may be wrong.
function redraw() {
  const taps = queue.all().map((tap) => ({ ...tap, at: tap.at - clockAhead }));
  const heardAt = Math.max(screen.heardAt - clockAhead, screen.state.now);
  const table = { ...predict(screen.state, taps), ...(taps.length && { problem: "" }), heardAt };
  screen.view = situationOf(table, Date.now() - clockAhead, screen.local);
  paint(place, [draw(screen.view, screen.notice(screen.view))]);
  for (const job of [more, speak, applyHolds]) afterPaint(job);
  const [view, newest] = [screen.view, taps.pop()];
  if (newest) afterPaint(() => queue.keepShown(view, newest.write));
}

// The time and the evening of a tap made now. If the two clocks are far apart, one of them is
// wrong, and the server decides the evening.
function now() {
  const time = Date.now() - clockAhead;
  const agree = Math.abs(clockAhead) < lookUp.restsAfter;
  return { time, tonight: agree ? dateOf(eveningAt(screen.view.table, time).today) : "" };
}

function take(state, ahead = Date.now() - state.now) {
  // The page holds the look-up tables of one set of rules, so other rules need a new page.
  if (state.rules !== lookUp.rules) return location.reload();
  screen.state = state;
  clockAhead = ahead;
  screen.mustAsk = false;
  queue.screen.set({ state: { ...state, problem: "" }, clockAhead, lang });
  if (screen.view) steadily(redraw);
  else redraw();
}

function start() {
  // A page from the browser's cache may be older than the last state that this phone was sent.
  const loaded = JSON.parse(document.querySelector("[data-state]").textContent);
  const { state, ...saved } = queue.screen.get() ?? {};
  const isSound = saved.lang === lang && state?.rules === loaded.rules;
  const isNewer = isSound && state.now >= loaded.now && +state.revision >= +loaded.revision;
  // Waiting taps stay on the score that they were made on, until the server has taken them.
  const isKept = isNewer || (isSound && queue.all().length);
  // A cached page's age would look like an error in the phone's clock, so the last measured
  // difference between the clocks is kept.
  take(isKept ? state : loaded, saved.clockAhead);
  screen.mustAsk = Math.abs(Date.now() - loaded.now - clockAhead) > 60_000;

  // Another tab on this phone shares the queue, and the states that it is sent.
  addEventListener("storage", ({ key }) => {
    const other = key?.startsWith("scorepad-") && queue.screen.get();
    const isAhead = other?.lang === lang && +other.state?.revision > +screen.state.revision;
    if (isAhead) take(other.state, other.clockAhead);
    else steadily(redraw);
  });
  setInterval(() => steadily(redraw), 5000);
  addEventListener("beforeprint", () => {
    screen.local.isPrinting = true;
    redraw();
  });
}
