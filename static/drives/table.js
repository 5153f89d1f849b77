// A table's page in a drive: a tap shows at once, and waits on the phone until it is stored.
// Players carry their phones from table to table, so any table's page sends all that waits.
import { fill } from "../web/fill.js";
import { A_DAY, PATIENCE, askToKeep, formOf, keepSending, outbox, post } from "../web/outbox.js";
import { fetchPage } from "../web/poll.js";
import "../web/stay-awake.js";
import { applyHolds, hold, holdPlaceOf, steadily, submitterOf } from "../web/steady.js";
import { hasEnded, link, watch } from "../web/watch.js";
import { describe, drawWaiting, words } from "./waiting.js";

const main = document.querySelector("main");
const connection = document.querySelector("[data-connection]");
const { table, number } = main.dataset;
const headers = { "Scorepad-Fragment": "screen" };
// Someone who has not seen the page change may tap the same key again after some seconds.
const A_SECOND_TRY = 5000;

const queue = outbox("scorepad-hands");
// Other tables whose links have been replaced. Their taps wait until the new code is scanned.
const stranded = new Set();
const waiting = () => queue.all().filter((tap) => !stranded.has(tap.table));
let stored = main.innerHTML;
let [trouble, refused, question, answers] = ["", "", "", 0];
// All tables' tabs share the outbox. One that is hidden would get a refusal that nobody reads.
const isHeld = () => question || document.hidden || hasEnded();
const send = keepSending(() => (isHeld() ? [] : waiting()), deliver);

function report(news = trouble) {
  trouble = news;
  const why = trouble === words.offline && waiting().length ? words.waiting : trouble;
  connection.textContent = `${refused} ${why}`.trim();
  connection.hidden = !connection.textContent;
  if (trouble && waiting().length) askToKeep();
}

// The taps that follow a double tap at its table, and so are one hand ahead, unless it was undone.
// Each comes with the hand that it was meant for.
function aheadOf(write) {
  const double = queue.all().find((tap) => tap.write === write && !tap.answer);
  const theirs = queue.all().filter((tap) => tap.table === double?.table);
  const later = theirs.slice(theirs.findIndex((tap) => tap.write === write) + 1);
  if (later[0]?.undo) return [];
  const hands = [...new Set([double, ...later].map((tap) => tap?.hand ?? tap?.undo))];
  return later.map((tap) => [tap, hands[hands.indexOf(tap.hand ?? tap.undo) - 1]]);
}

function draw() {
  const focused = [...main.querySelectorAll("button, a")].indexOf(document.activeElement);
  main.innerHTML = question || stored;
  const own = waiting().filter((tap) => tap.table === table);
  if (!question) drawWaiting(main, own);
  const warning = question && main.querySelector("[data-moves-back]");
  if (warning) warning.hidden = !aheadOf(main.querySelector("[name=write]").value).length;
  applyHolds();
  main.querySelectorAll("button, a")[focused]?.focus({ preventScroll: true });
  const spoken = document.querySelector("[data-spoken]");
  const parts = main.querySelectorAll(".last:not([hidden]) :is([data-result], li)");
  const said = [...parts].map((part) => part.textContent).join(" ");
  if (spoken.textContent !== said) spoken.textContent = said;
}

// The keys are held for a moment if they have come to mean another hand, or news has moved them.
function take(html) {
  const hand = () =>
    `${main.querySelector("[name=hand]")?.value} ${main.querySelector(".news")?.textContent}`;
  const before = hand();
  stored = html;
  draw();
  if (hand() !== before) steadily(draw);
}

// This table's taps go to the link that is open, which may be newer than theirs.
const addressOf = (tap) => (tap.table === table ? link : tap.link);

function postOne(tap) {
  const { table, number, link, ...fields } = tap;
  return post(addressOf(tap), formOf(fields), { headers, whenSlow: () => report(words.offline) });
}

// Returns the answer, or null if none comes in time.
async function checkLink(address) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), 2 * PATIENCE);
  const answer = await fetch(`${address}/revision`, { signal: request.signal }).catch(() => null);
  clearTimeout(timer);
  return answer;
}

// Send the first of the taps that wait. Returns whether the queue can go on.
async function deliver([tap]) {
  const [answer, text] = await postOne(tap);
  const kind = answer?.headers.get("Scorepad-Answer");
  const isOwn = tap.table === table;
  const isRefused =
    kind === "message" && answer.status < 500 && !answer.headers.has("Scorepad-Token");
  const check = isRefused && (await checkLink(addressOf(tap)));
  const isReplaced = check?.status === 404;
  // The queue waits if this table's own link is gone, or if the link could not be checked.
  if (isRefused && !check?.ok && (isOwn || !isReplaced)) return false;
  if (isReplaced && Date.now() - tap.at < A_DAY) {
    stranded.add(tap.table);
    refused += ` ${fill(words.stranded, { table: tap.number })}`;
  } else if (kind === "question") {
    question = text;
    steadily(draw);
  } else if (kind === "screen" || isRefused) {
    answers += 1;
    queue.remove([tap]);
    if (isRefused)
      refused += ` ${fill(words.notSaved, { table: tap.number, what: describe(tap), why: text })}`;
    take(isOwn && !isRefused ? text : stored);
  } else {
    report(kind === "message" ? text : words.offline);
    return false;
  }
  report("");
  return true;
}

main.addEventListener("submit", (event) => {
  const button = submitterOf(event);
  const { name, value } = button;
  // A question that came with the page is answered as a plain form.
  if (name === "answer" && !question) return;
  event.preventDefault();
  holdPlaceOf(button);
  if (name === "tricks") hold((key) => key.name === name && key.value === value, A_SECOND_TRY);
  const { csrf_token, write, ...fields } = Object.fromEntries(new FormData(event.target));
  if (name === "answer") {
    if (value === "no" && main.querySelector("[data-moves-back]"))
      for (const [tap, hand] of aheadOf(write))
        queue.amend(tap.write, tap.undo ? { undo: hand } : { hand });
    queue.amend(write, { ...fields, answer: value });
    question = "";
  } else {
    queue.add({ ...fields, [name]: value, table, number, link });
  }
  refused = "";
  history.replaceState(null, "", link);
  draw();
  report();
  main.querySelector(".last:not([hidden])")?.scrollIntoView({ block: "nearest" });
  send();
});

watch({
  lost: () => report((waiting().length && trouble) || words.offline),
  async heard(revision, signal) {
    if (waiting().length) return;
    report("");
    if (question) question = "";
    else if (stored.includes(`data-revision="${revision}"`)) return;
    const asked = answers;
    const { kind, text } = await fetchPage(signal, headers);
    if (kind === "screen" && asked === answers) take(text);
  },
});

draw();
send();
