// The table screen's line to the server: it sends the taps that wait, fetches each newer state, and
// says so when the server is out of reach.
import { printPage } from "../web/address.js";
import { PATIENCE, askToKeep, formOf, keepSending, post, store } from "../web/outbox.js";
import { fetchPage } from "../web/poll.js";
import { OUT_OF_REACH, afterPaint } from "../web/steady.js";
import { hasEnded, link, watch } from "../web/watch.js";
import { actionButton } from "./buttons.js";
import { closePart, printTab } from "./more.js";
import { h, paint } from "./paint.js";
import { ask } from "./question.js";
import { saveWaiting } from "./queue.js";
import { lookUp } from "./score.js";
import { queue, screen } from "./screen.js";
import { describe, words } from "./words.js";

const headers = { "Scorepad-Fragment": "state" };
const sheetLink = printTab.href;
// A change of rules reloads the page, so the notice of refused taps is kept across that.
const lastRefused = store(`scorepad-refused-${queue.pad}`);
let [trouble, refused] = ["", lastRefused.get() ?? ""];
lastRefused.set(null);
let [answers, answersHeard, explainingUntil] = [0, 0, 0];

const send = keepSending(() => (hasEnded() ? [] : queue.next()), deliver);

function waitingNotice(lead, mayBeLeft) {
  const copy = queue.copy();
  // Safari may delete what waits after a week, and a group may not be back sooner.
  const urges = !copy && (mayBeLeft || queue.hasWaitedLong()) && words.beforeYouGo;
  const hasRoom = !(urges || copy) || lead !== words.offline;
  const dismiss = () => {
    queue.dismiss();
    report();
  };
  return [
    h("p", null, [hasRoom && lead, queue.waits(words), urges].filter(Boolean).join(" ")),
    copy && actionButton("", dismiss, null, words.dismiss),
    actionButton("", () => saveWaiting(queue).then(() => report()), null, words.save),
  ];
}

screen.notice = ({ inPlay, canScore }) => {
  const lead = Date.now() < explainingUntil ? words.needsConnection : trouble;
  if (!trouble) return refused ? h("p", null, refused) : screen.offer?.();
  if (!queue.all().length)
    return h("p", null, lead, " ", canScore && lead === words.offline && words.goOn);
  return !(queue.copy()?.isDismissed && lead === trouble) && waitingNotice(lead, !inPlay);
};

function report(news = trouble) {
  trouble = news;
  const isAway = (screen.local.isAway = trouble === words.offline);
  const isStuck = trouble && queue.all().length;
  if (isStuck) askToKeep();
  if (trouble) document.body.classList.remove("live");
  document.body.classList.toggle("away", isAway && !hasEnded());
  printTab.href = isAway ? "#print" : sheetLink;
  // A link that has ended hides the screen, and shows this in its place.
  const isUnsent = isStuck && !queue.copy()?.isDismissed;
  paint(document.querySelector("[data-unsent]"), isUnsent ? waitingNotice("", true) : []);
  screen.redraw();
}

const reportOffline = () => report(trouble || words.offline);

// Send what waits, once the screen shows it. A page that is hidden before that sends it as it goes.
// A new tap also ends the notices about earlier ones.
export function sendTaps(isNew) {
  const hadNotice = trouble || (isNew && refused);
  if (isNew) [explainingUntil, refused] = [0, ""];
  afterPaint(send);
  if (hadNotice) report();
}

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
  const what = screen.view.say(lost.map(describe).join(" ").trim());
  if (what && (wereSeveral || queue.all().length))
    refused = screen.view.say(words.notSaved, { what });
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
    const hadTrouble = trouble;
    trouble = "";
    screen.take(state);
    if (hadTrouble) report();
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

addEventListener("click", (event) => {
  if (event.target.closest("[href='#print']")) {
    event.preventDefault();
    printPage();
  } else if (event.target.closest(OUT_OF_REACH)) {
    event.preventDefault();
    explainingUntil = Date.now() + 2 * PATIENCE;
    closePart();
    report();
    afterPaint(() => document.querySelector(".connection").scrollIntoView({ block: "nearest" }));
  }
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
    if (trouble) report("");
  },
  lost: (status, signal) => (status && !hasEnded() ? refresh(signal) : reportOffline()),
});

// A page that wakes is not live until it has heard from the server again.
const doubt = () => document.body.classList.remove("live");
addEventListener("online", doubt);
document.addEventListener("visibilitychange", doubt);
