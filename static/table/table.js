// The table screen with a script: a tap shows at once, and waits on the phone until it is stored.
import "../web/address.js";
import { fill } from "../web/fill.js";
import {
  PATIENCE,
  askToKeep,
  formOf,
  formToken,
  keepSending,
  newId,
  post,
  store,
} from "../web/outbox.js";
import { fetchPage } from "../web/poll.js";
import { afterPaint, hold, holdPlaceOf, submitterOf } from "../web/steady.js";
import { hasEnded, link, watch } from "../web/watch.js";
import "./keep-page.js";
import { describe } from "./draw.js";
import { ask } from "./question.js";
import { saveWaiting, tapQueue } from "./queue.js";
import { lastOf, lookUp } from "./score.js";
import { tableScreen } from "./screen.js";

const [main, form, connection, more] = ["main", "#tap", ".connection", ".more"].map((each) =>
  document.querySelector(each),
);
const { words } = lookUp;
const headers = { "Scorepad-Fragment": "state" };

const queue = tapQueue(main.dataset.store);
const screen = tableScreen(queue, !!form);
const savers = document.querySelectorAll("[data-save]");
const send = keepSending(() => (hasEnded() ? [] : queue.next()), deliver);
// A change of rules reloads the page, so the notice of refused taps is kept across that.
const lastRefused = store(`scorepad-refused-${main.dataset.store}`);
let [trouble, refused] = ["", lastRefused.get() ?? ""];
lastRefused.set(null);
let [answers, answersHeard, explainingUntil] = [0, 0, 0];

// Safari may delete what waits after a week, and a group may not be back sooner.
const mayBeLeft = () => queue.all().length > 0 && !screen.drawing.parts.keys;

function advice() {
  const taps = queue.all();
  const count = screen.table.done.filter((step) => step.kind === "deal" && step.other).length;
  if (Date.now() < explainingUntil) return words.needsConnection;
  if (queue.hasWaitedLong()) return words.waitedLong;
  const waits = count === 1 ? words.oneWaits : fill(words.manyWait, { count });
  if (count) return mayBeLeft() ? `${waits} ${words.beforeYouGo}` : waits;
  if (taps.length) return words.changeWaits;
  return form && trouble === words.offline ? words.goOn : "";
}

function report(news = trouble) {
  trouble = news;
  const text = trouble ? `${trouble} ${advice()}`.trim() : refused;
  if (connection.textContent !== text) connection.textContent = text;
  const isStuck = trouble && queue.all().length;
  for (const saver of savers) saver.toggleAttribute("hidden", !isStuck);
  if (isStuck) askToKeep();
  if (trouble) document.body.classList.remove("live");
}

const reportOffline = () => report(trouble || words.offline);

function postAll(taps) {
  const [body, ...later] = taps.map(formOf);
  for (const each of later) {
    // Names are long, so a request has each only once.
    for (const name of [...each.keys()].filter((key) => key.startsWith("saw-name-"))) {
      body.set(name, each.get(name));
      each.delete(name);
    }
    body.append("later", each);
  }
  return post(link, body, { headers, whenSlow: reportOffline, extraTime: 100 * taps.length });
}

// Say which taps were refused. The reason on the screen goes with the server's next answer, but
// this notice stays until the next tap.
function nameRefused(lost, wereSeveral) {
  const what = screen.drawing.sentence(lost.map(describe).join(" ").trim());
  if (what && (wereSeveral || queue.all().length)) refused = fill(words.notSaved, { what });
}

// Returns whether the queue can go on.
async function deliver(taps) {
  const [answer, text] = await postAll(taps);
  const kind = answer?.headers.get("Scorepad-Answer");
  if (kind === "question") {
    report("");
    // Taps made meanwhile belong in the same question, so ask for it again.
    const given = queue.next().length === taps.length && (await ask(text));
    if (given) queue.answer(given);
  } else if (kind === "state") {
    answers += 1;
    const refusedIds = answer.headers.get("Scorepad-Refused")?.split(" ") ?? [];
    const lost = taps.filter(({ write }) => refusedIds.includes(write));
    queue.done(taps, lost);
    const state = JSON.parse(text);
    const reloads = state.rules !== lookUp.rules;
    nameRefused(lost, reloads || taps.length > 1);
    if (reloads) lastRefused.set(refused);
    screen.take(state);
    report("");
  } else {
    // A tap that the screen cannot show must not wait, since later taps would be made without it.
    const unshown = queue.all().filter((tap) => tap.unshown);
    if (unshown.length) explainingUntil = Date.now() + 2 * PATIENCE;
    queue.done(unshown);
    report(kind === "message" ? text : words.offline);
    return false;
  }
  return true;
}

// With large text not everything fits, so bring what comes next into view.
function showWhatIsNext(tappedName) {
  if (screen.drawing.parts.asking)
    for (const part of [".row", ".ask h2"])
      main.querySelector(part).scrollIntoView({ block: "nearest" });
  else if (tappedName !== "undo" && tappedName !== "revert") scrollTo(0, 0);
}

// What the player sees goes with each tap, so that it means the same however late it arrives.
function onScreen(players) {
  const { table, drawing } = screen;
  const { time, tonight } = screen.now();
  const fields = {
    rubber: table.rubber,
    seen: drawing.last?.id ?? "",
    "saw-time": time,
    "saw-tonight": tonight,
    "saw-event": table.lastEvent,
    "saw-seats": table.seats.join(" "),
    "saw-dealer": table.dealer,
    "saw-game": table.rulesName,
  };
  for (const id of players) fields[`saw-name-${id}`] = table.fullNames[id] ?? table.names[id];
  if (table.began) fields.began = table.began;
  if (lookUp.bids) fields["saw-bid"] = table.bid ?? "";
  return fields;
}

// The tap is stored, put into the page and sent. All else waits until it has been seen.
function tapped({ name, value }) {
  const { table, drawing } = screen;
  const { last, next } = drawing;
  const coming = value === "new" ? next.seats : [];
  const tap = { [name]: value, ...onScreen([...table.seats, ...coming]) };
  if (!canWait({ name })) tap.unshown = 1;
  if (name === "honours") Object.assign(tap, { had: last.honours ?? "", named: 1 });
  if (name === "honours" && drawing.parts.asking) tap["saw-asking"] = "True";
  if (value === "same" || value === "new") tap["saw-won"] = drawing.score.isOver ? "True" : "False";
  if (value === "new")
    lookUp.seats.forEach((seat, index) =>
      Object.assign(tap, { [seat]: next.seats[index], dealer: next.dealer }),
    );
  const isSoAlready =
    name === "honours"
      ? !last.open && value === (last.honours ?? "none")
      : name === "dealer" && value === table.dealer;
  if (!isSoAlready) queue.add(tap);
  [explainingUntil, refused, more.open] = [0, "", false];
  afterPaint(() => showWhatIsNext(name));
  screen.redraw();
  report();
  send();
  // Winning a rubber puts other buttons in the keys' place. A slow double tap must not press them.
  if (drawing.parts.keys && !screen.drawing.parts.keys)
    hold((each) => each.name === "next", PATIENCE);
}

// Can the script show what this button does? If not, the tap cannot wait for a connection.
function canWait({ name }) {
  const pile = { undo: screen.table.done, revert: screen.table.undone }[name];
  return pile ? lastOf(pile).kind : name && !(name === "honours" && screen.drawing.last.odd);
}

function needsConnection(event) {
  if (trouble !== words.offline) return false;
  event.preventDefault();
  explainingUntil = Date.now() + 2 * PATIENCE;
  report();
  scrollTo(0, 0);
  return true;
}

main.addEventListener("submit", (event) => {
  const button = submitterOf(event);
  if (!canWait(button) && needsConnection(event)) return;
  if (!button.name) {
    // This button posts the form to an address of its own.
    const fields = {
      write: newId(),
      rubber: screen.table.rubber,
      seen: screen.drawing.last?.id ?? "",
      csrf_token: formToken(),
    };
    return Object.entries(fields).forEach(([name, value]) => (form[name].value = value));
  }
  event.preventDefault();
  holdPlaceOf(button);
  tapped(button);
});
connection.addEventListener("click", () => {
  [refused, more.open] = ["", queue.hasWaitedLong() || mayBeLeft()];
  report();
});
for (const saver of savers)
  saver.querySelector("button").addEventListener("click", () => saveWaiting(queue));
addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  const isKept = address === main.dataset.home && navigator.serviceWorker?.controller;
  if (address && !isKept && !hasEnded()) needsConnection(event);
});

async function refresh(signal) {
  const asked = answers;
  const { kind, text } = await fetchPage(signal, headers, link);
  if (kind !== "state") return report(kind === "message" ? text : words.offline);
  // A tap made meanwhile brings a newer state.
  if (asked === answers && !queue.all().length) screen.take(JSON.parse(text));
  return true;
}

watch({
  async heard(revision, signal) {
    // A check that a tap's answer has overtaken tells of the revision before that tap.
    const isOvertaken = answers !== answersHeard && +revision < +screen.state.revision;
    answersHeard = answers;
    const isBehind = screen.mustAsk || (revision !== screen.state.revision && !isOvertaken);
    if (queue.all().length || (isBehind && !(await refresh(signal)))) return;
    screen.heardAt = Date.now();
    document.body.classList.add("live");
    report("");
  },
  lost: (status, signal) => (status && !hasEnded() ? refresh(signal) : reportOffline()),
});

// A page that wakes is not live until it has heard from the server again.
const doubt = () => document.body.classList.remove("live");
addEventListener("online", doubt);
document.addEventListener("visibilitychange", doubt);
report();
send();
