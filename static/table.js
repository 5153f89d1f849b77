// The table screen with a script: a tap shows at once, and waits on the phone until it is stored.
import "./awake.js";
import "./reopen.js";
import { describeTap, fill } from "./paint.js";
import { tapQueue } from "./queue.js";
import { tableScreen } from "./screen.js";
import { hold, holdPlaceOf } from "./steady.js";
import { watch } from "./watch.js";

const main = document.querySelector("[data-table]");
const dialog = document.querySelector("dialog");
const connection = document.querySelector(".connection");
const lookUp = JSON.parse(document.querySelector("[data-look-up]").textContent);
const { words } = lookUp;
const url = main.dataset.table;
const FRAGMENT = { "Scorepad-Fragment": "1" };
const PATIENCE = 2000;

const queue = tapQueue(`scorepad-taps-${main.dataset.store}`);
const screen = tableScreen(main, queue, lookUp);
let token = null;
let sending = null;
let trouble = "";
let refused = "";
let answers = 0;
let waitForUser = false;
let explainingUntil = 0;

const isWon = () => !main.querySelector(".won").hidden;

function whatWaits() {
  const count = screen.rubber().lines.filter((line) => line.isNew).length;
  if (count) return count === 1 ? words.oneWaits : fill(words.manyWait, { count });
  return queue.all().length ? words.changeWaits : "";
}

function advice() {
  if (Date.now() < explainingUntil) return words.needsConnection;
  if (!dialog || trouble !== words.offline) return whatWaits();
  return isWon() ? `${whatWaits()} ${words.nextWaits}` : whatWaits() || words.goOn;
}

function report(news = trouble) {
  trouble = news;
  const text = trouble ? `${trouble} ${advice()}`.trim() : refused;
  if (connection.textContent !== text) connection.textContent = text;
  document.body.classList.toggle("in-trouble", !!text);
}

// Show a question, and hand back its form's fields with the answer.
function ask(content) {
  dialog.replaceChildren(content);
  if (!dialog.open) dialog.showModal();
  hold((button) => dialog.contains(button));
  return new Promise((resolve) => {
    dialog.oncancel = () => resolve(null);
    dialog.onsubmit = (event) => {
      event.preventDefault();
      holdPlaceOf(event.submitter);
      dialog.close();
      resolve({ ...Object.fromEntries(new FormData(event.target)), answer: event.submitter.value });
    };
  });
}

async function post(taps, signal, resent) {
  token ??= main.querySelector("[name=csrf_token]").value;
  const [body, ...later] = taps.map(
    ({ at, ...fields }) => new URLSearchParams({ ...fields, waited: Date.now() - at }),
  );
  for (const each of later) body.append("later", each);
  body.set("csrf_token", token);
  if (resent) body.set("resent", 1);
  const answer = await fetch(url, { method: "POST", body, headers: FRAGMENT, signal });
  // The cookie was gone. The answer brings a new one, and the token that goes with it.
  token = answer.headers.get("Scorepad-Token") ?? token;
  const again = answer.headers.has("Scorepad-Token") && !resent;
  return again ? post(taps, signal, true) : [answer, await answer.text()];
}

// The screen gives the reason, but the next answer wipes that out. This stays until a tap.
function nameRefused(taps, ids) {
  const lost = taps.filter(({ write }) => ids.split(" ").includes(write));
  if (!lost.length || (taps.length === 1 && !queue.all().length)) return;
  const said = lost.map((tap) => describeTap(tap, screen.rubber(), lookUp) ?? words.anUndo);
  refused = fill(words.notSaved, { what: said.join(" ") });
}

// Returns whether the queue can go on.
async function deliver(taps) {
  const request = (sending = new AbortController());
  const timers = [
    setTimeout(() => report(trouble || words.offline), PATIENCE),
    setTimeout(() => request.abort(), 4 * PATIENCE),
  ];
  const [answer, text] = await post(taps, request.signal).catch(() => []);
  timers.forEach(clearTimeout);
  const kind = answer?.headers.get("Scorepad-Answer");
  if (kind === "question") {
    report("");
    // Taps made meanwhile belong in the same question, so ask for it again.
    if (queue.next().length !== taps.length) return true;
    const given = await ask(document.createRange().createContextualFragment(text));
    if (given) queue.answer(given);
    screen.draw();
  } else if (kind === "screen") {
    answers += 1;
    queue.done(taps);
    screen.take(text);
    nameRefused(taps, answer.headers.get("Scorepad-Refused") ?? "");
    report("");
  } else {
    // Only a change in the browser's settings can cure blocked cookies, so wait for the user.
    waitForUser = !!answer?.headers.has("Scorepad-Token");
    report(kind === "message" ? text : words.offline);
    return false;
  }
  return true;
}

async function send() {
  if (sending || dialog?.open) return;
  try {
    while (queue.all().length && (await deliver(queue.next())));
  } finally {
    sending = null;
  }
}

async function askWhichDeal(tap) {
  const content = document.querySelector("[data-which-deal]").content.cloneNode(true);
  const shown = (within, name) => within.querySelector(`[data-show=${name}]`);
  shown(content, "honours").textContent = describeTap(tap, screen.rubber(), lookUp);
  for (const name of ["heading", "said"])
    shown(content, name).textContent = shown(main, name).textContent;
  return (await ask(content))?.answer ?? "same";
}

async function tapped({ name, value }) {
  const rubber = screen.rubber();
  const last = rubber.lines.at(-1);
  const tap = { [name]: value, rubber: rubber.rubber, seen: last?.id ?? "" };
  if (name === "honours") {
    tap.had = last.honours ?? "";
    if (
      (rubber.noted ?? last.honours) === value &&
      (rubber.noted || screen.age(last) < lookUp.aDealTakes)
    )
      return;
    if (rubber.noted) tap.answer = "next";
    else if (screen.age(last) > lookUp.aDealTakes && !isWon()) tap.answer = await askWhichDeal(tap);
    if (tap.answer === "same") return;
  }
  queue.add(tap);
  explainingUntil = 0;
  refused = "";
  send();
  screen.draw();
  report();
  // The trump is noted below the buttons that the deal will need.
  if (name === "trump") scrollTo(0, 0);
}

function canWait({ name }) {
  const pile = { undo: screen.rubber().done, revert: screen.rubber().undone }[name];
  return pile ? !!pile.at(-1)?.kind : ["tricks", "honours", "trump"].includes(name);
}

function needsConnection(event) {
  if (trouble !== words.offline) return;
  event.preventDefault();
  explainingUntil = Date.now() + 2 * PATIENCE;
  report();
  connection.scrollIntoView();
}

main.addEventListener("submit", (event) => {
  if (event.target.id !== "tap" || !canWait(event.submitter)) return needsConnection(event);
  event.preventDefault();
  holdPlaceOf(event.submitter);
  tapped(event.submitter);
});
connection.addEventListener("click", () => {
  refused = "";
  report();
});
addEventListener("click", (event) => event.target.closest("a") && needsConnection(event));

async function refresh(signal) {
  const asked = answers;
  const answer = await fetch(url, { headers: FRAGMENT, signal });
  const text = await answer.text();
  const kind = answer.headers.get("Scorepad-Answer");
  if (kind !== "screen") return report(kind === "message" ? text : words.offline);
  // A tap made meanwhile brings a newer screen.
  if (asked !== answers || queue.all().length) return;
  screen.take(text);
  // What Undo and the honours belong to has changed, and the scorer has yet to see that.
  hold((button) => button.matches(".undo *, .honours *"));
  report("");
}

watch(`${url}/revision`, {
  busy: () => queue.all().length > 0,
  heard: (revision, signal) => (screen.isStale(revision) ? refresh(signal) : report("")),
  lost: (status) => (status ? refresh() : report(words.offline)),
});

function resume() {
  waitForUser = false;
  send();
}

setInterval(() => waitForUser || send(), 1000);
addEventListener("online", resume);
document.addEventListener("visibilitychange", resume);
// Another tab on this phone shares the queue.
addEventListener("storage", (event) => event.key?.startsWith("scorepad-taps-") && screen.draw());
setTimeout(() => main.classList.remove("settling"), 700);
send();
