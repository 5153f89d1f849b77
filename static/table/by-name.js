// A laptop's number changes from week to week, and its name does not. So a phone that finds this
// Scorepad under the name moves there, and is offered the home screen. See web/views/by_name.py.
import { newId, store, waitingOutboxes } from "../web/outbox.js";
import { hasEnded, link } from "../web/watch.js";
import { actionButton } from "./buttons.js";
import { h } from "./paint.js";
import { queue, screen } from "./screen.js";
import { A_SLIP } from "./situation.js";
import { words } from "./words.js";

const { byName, offer } = document.querySelector("[data-by-name]").dataset;
// An app on the home screen cannot change its address.
const isApp = navigator.standalone || !matchMedia("(display-mode: browser)").matches;
let [wasTouched, isMoving] = [false, false];

// What waits is kept under the number, and could not be sent from the name.
const mayMove = () =>
  !(wasTouched || location.hash || document.hidden || hasEnded()) &&
  !(queue.all().length || waitingOutboxes().length);

// Returns where this page is under the name, if the name leads to the same Scorepad.
async function findByName() {
  const question = `/same-scorepad/${newId()}`;
  const ask = async (origin) => (await fetch(origin + question, { redirect: "error" })).json();
  const [here, there] = await Promise.all([ask(location.origin), ask(byName)]);
  return here.answer === there.answer && `${byName}${link}/by-name?brought=${here.brought}`;
}

async function move() {
  const address = mayMove() && (await findByName().catch(() => null));
  if (!mayMove()) moveLater();
  else if (address) {
    isMoving = true;
    location.replace(address);
  }
}

function moveLater() {
  wasTouched = isMoving = false;
  setTimeout(move, A_SLIP);
}

// A tap would be left behind at the number, so a finger calls off a move that is under way.
function touched() {
  if (isMoving) {
    window.stop();
    moveLater();
  }
  wasTouched = true;
}

function offerHomeScreen() {
  const wasOffered = store("scorepad-home-screen");
  const dismiss = () => {
    wasOffered.set(true);
    screen.redraw();
  };
  screen.offer = () =>
    !wasOffered.get() && [h("p", null, offer), actionButton("", dismiss, null, words.dismiss)];
  screen.redraw();
}

if (!isApp && location.origin !== new URL(byName).origin) {
  for (const kind of ["pointerdown", "keydown", "click"]) addEventListener(kind, touched, true);
  move();
} else if (!isApp && navigator.maxTouchPoints) offerHomeScreen();
