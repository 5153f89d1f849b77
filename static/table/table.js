// The table screen with a script: a tap shows at once, and waits on the phone until it is stored.
import { PATIENCE, formToken, newId } from "../web/outbox.js";
import { afterPaint, hold, holdPlaceOf, submitterOf } from "../web/steady.js";
import { sendTaps } from "./connection.js";
import "./keep-page.js";
import { closePart, openPart } from "./more.js";
import { lastOf, lookUp } from "./score.js";
import { queue, screen } from "./screen.js";
import { A_SLIP, whichRubber } from "./situation.js";

const [main, form] = ["main", "#tap"].map((each) => document.querySelector(each));
const { local } = screen;
const CHOOSING = "#partners";

// With large text not everything fits, so bring what is to be tapped next into view.
function showWhatIsNext(tappedName) {
  if (tappedName === "undo" || tappedName === "revert") return;
  if (!screen.view.asking) scrollTo(0, 0);
  for (const part of main.querySelectorAll(screen.view.asking ? ".panel" : ".keys, .bids"))
    part.scrollIntoView({ block: "nearest" });
}

// What the player sees goes with each tap, so that it means the same however late it arrives.
function onScreen(players) {
  const { table, last, nameOf } = screen.view;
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
function enter({ name, value, dataset }, more) {
  const { table, last, asking, score } = screen.view;
  const fields = JSON.parse(dataset?.fields ?? "{}");
  const coming = fields.north ? lookUp.seats.map((seat) => fields[seat]) : [];
  const tap = { [name]: value, ...onScreen(coming), ...fields, ...more };
  if (!tap.slip && !canWait(name)) tap.unshown = 1;
  if (name === "honours") Object.assign(tap, { had: last.honours ?? "", named: 1 });
  if (name === "honours" && asking) tap["saw-asking"] = "True";
  if (dataset?.fields) tap["saw-won"] = score.isOver ? "True" : "False";
  const isSoAlready =
    name === "honours"
      ? !last.open && value === (last.honours ?? "none")
      : name === "dealer" && value === table.dealer;
  const added = !isSoAlready && queue.add(tap);
  if (name === "tricks") {
    local.tapped = added;
    setTimeout(screen.redraw, A_SLIP);
  }
  local.choice = local.pointedAt = null;
  screen.redraw();
}

// Can the script show what this button does? If not, the tap cannot wait for a connection.
function canWait(name) {
  const { table, last } = screen.view;
  const pile = { undo: table.done, revert: table.undone }[name];
  return pile ? lastOf(pile).kind : !(name === "honours" && last.odd);
}

// While the honours are asked for, another key replaces a deal that was just tapped here. Later it
// may be meant for the next deal, so it only points to the question.
function tappedAgain(key) {
  screen.redraw();
  const { table, last, mayReplace } = screen.view;
  if (mayReplace && +key.value !== last.tricks) {
    enter({ name: "undo", value: lastOf(table.done).id }, { slip: 1 });
    enter(key);
  } else if (!mayReplace) {
    local.pointedAt = last.id;
    screen.redraw();
  }
}

// Other buttons come in the place of these, so a slow double tap must not press them.
local.choose = (next) => {
  const isNewStep = !(screen.view.choice?.isTicking && next?.isTicking);
  local.choice = next && { ...next, after: whichRubber(screen.view.table) };
  if (next) openPart(CHOOSING);
  else closePart();
  if (isNewStep) holdPlaceOf(submitterOf({}));
  if (isNewStep) scrollTo(0, 0);
  screen.redraw();
};

addEventListener("hashchange", () => {
  if (location.hash !== CHOOSING) local.choice = null;
  screen.redraw();
});

form?.addEventListener("submit", (event) => {
  const [button, before] = [submitterOf(event), screen.view];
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
  closePart();
  sendTaps(true);
  // Winning a rubber puts other buttons in the keys' place. A slow double tap must not press them.
  if (before.inPlay && !screen.view.inPlay)
    hold((each) => each.closest(".what-next, .beside-undo"), PATIENCE);
});

screen.start();
sendTaps();
