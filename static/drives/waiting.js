// Draw the taps that still wait on this phone into a table's page, as the server last sent it.
import { fill } from "../web/fill.js";

export const words = JSON.parse(document.querySelector("[data-words]").textContent);
const headings = [...document.querySelectorAll("template[data-hand]")];
const TRICKS = 13;

export function describe({ hand, tricks, undo }, sides = words.sides) {
  if (undo) return words.undo;
  const most = Math.max(tricks, TRICKS - tricks);
  const result = fill(words.took, { side: sides[most === Number(tricks) ? 0 : 1], tricks: most });
  return fill(words.last, { hand, result });
}

// The taps that still stand, and whether the last stored hand is undone as well.
function play(taps) {
  let [entered, undone] = [[], null];
  for (const tap of taps) {
    if (!tap.undo) entered.push(tap);
    else if (!entered.pop()) undone = tap.undo;
  }
  return [entered, undone];
}

export function drawWaiting(main, taps) {
  const [last, next] = [".last", ".next"].map((each) => main.querySelector(each));
  if (!taps.length || !next) return;
  const [entered, undone] = play(taps);
  const [tap, undo] = [entered[entered.length - 1], last.querySelector("button")];
  const storedHand = next.elements.hand.value;
  if (!tap && !undone) return void (undo.hidden = true);

  // The server has said who plays its next hand, and what follows that one, but no more.
  const sidesOf = (part) => (part ? JSON.parse(part.dataset.sides) : words.sides);
  const forecastFor = (each) =>
    !undone &&
    each?.hand === storedHand &&
    main.querySelector(`[data-forecast=${each.tricks * 2 > TRICKS ? "ns" : "ew"}]`);
  if (next.querySelector("template"))
    next.querySelector("template").replaceWith(next.querySelector("template").content);
  const labels = [...next.querySelectorAll(".keys p")];
  function sidesIn(hand, before) {
    if (hand === undone) return sidesOf(last);
    if (hand === storedHand && !undone) return labels.map((label) => label.textContent);
    return sidesOf(forecastFor(before));
  }

  const heading = tap
    ? headings.find((each) => each.dataset.hand > Number(tap.hand))
    : headings.find((each) => each.dataset.hand === undone);
  last.hidden = !tap;
  if (tap) {
    const sides = sidesIn(tap.hand, entered[entered.length - 2]);
    last.querySelector("[data-result]").textContent = describe(tap, sides);
    const moves = forecastFor(tap)?.content?.children ?? [];
    const general = Object.assign(document.createElement("li"), { textContent: words.movement });
    last.querySelector(".moves").replaceChildren(...(moves.length || !heading ? moves : [general]));
    Object.assign(last.querySelector("[name=saw-entered]"), { name: "saw-own", value: "True" });
    Object.assign(undo, { value: tap.hand, hidden: !!taps[taps.length - 1].undo });
  }
  const sides = sidesIn(heading?.dataset.hand, tap);
  labels.forEach((label, index) => {
    label.textContent = sides[index];
    label.parentNode.setAttribute("aria-label", fill(words.tricksFor, { side: sides[index] }));
  });
  next.hidden = !heading;
  main.querySelector("[data-over]").hidden = !!heading;
  next.elements.hand.value = heading?.dataset.hand ?? 0;
  if (heading) next.querySelector("h2").replaceChildren(heading.content.cloneNode(true));
  for (const outdated of main.querySelectorAll("[data-now]")) outdated.hidden = true;
}
