// The table screen with a script: a tap shows at once, and waits on the phone until it is stored.
import { printPage } from "../web/address.js";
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
import { OUT_OF_REACH, afterPaint, hold, holdPlaceOf, submitterOf } from "../web/steady.js";
import { hasEnded, link, watch } from "../web/watch.js";
import "./keep-page.js";
import { closeMore, printTab } from "./more.js";
import { waitingNotice } from "./notice.js";
import { h, paint } from "./paint.js";
import { ask } from "./question.js";
import { tapQueue } from "./queue.js";
import { lastOf, lookUp } from "./score.js";
import { tableScreen } from "./screen.js";
import { A_SLIP } from "./situation.js";
import { describe, words } from "./words.js";

const [main, form, unsent] = ["main", "#tap", "[data-unsent]"].map((each) =>
  document.querySelector(each),
);
const headers = { "Scorepad-Fragment": "state" };
const sheetLink = printTab.href;

const queue = tapQueue(main.dataset.store);
// A change of rules reloads the page, so the notice of refused taps is kept across that.
const lastRefused = store(`scorepad-refused-${main.dataset.store}`);
let [trouble, refused] = ["", lastRefused.get() ?? ""];
lastRefused.set(null);
let [answers, answersHeard, explainingUntil] = [0, 0, 0];
// The last deal that was tapped here, the partners being chosen, and a question that is pointed at.
let [tapped, choice, pointedAt, isPrinting] = [];

const facts = () => ({
  ...{ canScore: !!form, isAway: trouble === words.offline, tapped, choice, choose, isPrinting },
  isPointedAt: pointedAt?.(),
});
const screen = tableScreen(queue, { facts, notice });
const send = keepSending(() => (hasEnded() ? [] : queue.next()), deliver);

function notice({ inPlay }) {
  const lead = Date.now() < explainingUntil ? words.needsConnection : trouble;
  if (!trouble) return refused && h("p", null, refused);
  if (!queue.all().length)
    return h("p", null, lead, " ", form && lead === words.offline && words.goOn);
  const isDismissed = queue.copy()?.isDismissed && lead === trouble;
  return !isDismissed && waitingNotice(queue, lead, !inPlay, report);
}

function report(news = trouble) {
  trouble = news;
  const isStuck = trouble && queue.all().length;
  if (isStuck) askToKeep();
  if (trouble) document.body.classList.remove("live");
  document.body.classList.toggle("away", trouble === words.offline && !hasEnded());
  printTab.href = trouble === words.offline ? "#print" : sheetLink;
  paint(
    unsent,
    isStuck && !queue.copy()?.isDismissed ? waitingNotice(queue, "", true, report) : [],
  );
  screen.redraw();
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
  const what = screen.at.say(lost.map(describe).join(" ").trim());
  if (what && (wereSeveral || queue.all().length))
    refused = screen.at.say(words.notSaved, { what });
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

// With large text not everything fits, so bring what is to be tapped next into view.
function showWhatIsNext(tappedName) {
  if (tappedName === "undo" || tappedName === "revert") return;
  if (!screen.at.asking) scrollTo(0, 0);
  for (const part of main.querySelectorAll(screen.at.asking ? ".panel" : ".keys, .bids"))
    part.scrollIntoView({ block: "nearest" });
}

// What the player sees goes with each tap, so that it means the same however late it arrives.
function onScreen(players) {
  const { table, last, nameOf } = screen.at;
  const { time, tonight } = screen.now();
  const fields = {
    rubber: table.rubber,
    seen: last?.id ?? "",
    "saw-time": time,
    "saw-tonight": tonight,
    "saw-event": table.lastEvent,
    "saw-seats": table.seats.join(" "),
    "saw-dealer": table.dealer,
    "saw-game": table.rulesName,
  };
  for (const id of [...table.seats, ...players]) fields[`saw-name-${id}`] = nameOf(id);
  if (table.began) fields.began = table.began;
  if (lookUp.bids) fields["saw-bid"] = table.bid ?? "";
  return fields;
}

// The tap is stored and put into the page.
function enter({ name, value, dataset }) {
  const { table, last, asking, score } = screen.at;
  const fields = JSON.parse(dataset?.fields ?? "{}");
  const coming = fields.north ? lookUp.seats.map((seat) => fields[seat]) : [];
  const tap = { [name]: value, ...onScreen(coming), ...fields };
  if (!canWait(name)) tap.unshown = 1;
  if (name === "honours") Object.assign(tap, { had: last.honours ?? "", named: 1 });
  if (name === "honours" && asking) tap["saw-asking"] = "True";
  if (dataset?.fields) tap["saw-won"] = score.isOver ? "True" : "False";
  const isSoAlready =
    name === "honours"
      ? !last.open && value === (last.honours ?? "none")
      : name === "dealer" && value === table.dealer;
  const added = !isSoAlready && queue.add(tap);
  if (name === "tricks") {
    tapped = added;
    setTimeout(screen.redraw, A_SLIP);
  }
  [explainingUntil, refused, choice, pointedAt] = [0, ""];
  screen.redraw();
}

// Can the script show what this button does? If not, the tap cannot wait for a connection.
function canWait(name) {
  const { table, last } = screen.at;
  const pile = { undo: table.done, revert: table.undone }[name];
  return pile ? lastOf(pile).kind : !(name === "honours" && last.odd);
}

// While the honours are asked for, another key replaces a deal that was just tapped here. Later it
// may be meant for the next deal, so it only points to the question.
function tappedAgain(key) {
  screen.redraw();
  const { table, last, mayReplace } = screen.at;
  if (mayReplace && +key.value !== last.tricks) {
    enter({ name: "undo", value: lastOf(table.done).id });
    enter(key);
  } else if (!mayReplace) {
    pointedAt = () => lastOf(screen.at.table.lines)?.id === last.id;
    screen.redraw();
  }
}

// Other buttons come in the place of these, so a slow double tap must not press them.
function choose(next) {
  const isNewStep = !(choice?.isTicking && next?.isTicking);
  choice = next;
  if (isNewStep) holdPlaceOf(submitterOf({}));
  if (isNewStep) scrollTo(0, 0);
  screen.redraw();
}

form?.addEventListener("submit", (event) => {
  const [button, before] = [submitterOf(event), screen.at];
  if (!button.name) {
    // This button posts the form to an address of its own.
    const fields = {
      write: newId(),
      rubber: before.table.rubber,
      seen: before.last?.id ?? "",
      csrf_token: formToken(),
    };
    return Object.entries(fields).forEach(([name, value]) => (form[name].value = value));
  }
  event.preventDefault();
  holdPlaceOf(button);
  afterPaint(() => showWhatIsNext(button.name));
  if (button.name === "tricks" && before.asking) tappedAgain(button);
  else enter(button);
  closeMore();
  if (trouble) report();
  send();
  // Winning a rubber puts other buttons in the keys' place. A slow double tap must not press them.
  if (before.inPlay && !screen.at.inPlay)
    hold((each) => each.closest(".what-next, .choices"), PATIENCE);
});

addEventListener("click", (event) => {
  if (event.target.closest("[href='#print']")) {
    event.preventDefault();
    printPage();
  } else if (event.target.closest(OUT_OF_REACH)) {
    event.preventDefault();
    explainingUntil = Date.now() + 2 * PATIENCE;
    closeMore();
    report();
    afterPaint(() => main.querySelector(".connection").scrollIntoView({ block: "nearest" }));
  }
});
addEventListener("beforeprint", () => {
  isPrinting = true;
  screen.redraw();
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
send();
