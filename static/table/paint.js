// Put a drawing of the table into the page. The buttons stay the same elements, so that the one
// under a finger, and the focus, are kept. Nothing is written that is there already.
import { describe } from "./draw.js";
import { SIDES, lastOf, lookUp, minus } from "./score.js";

const { words } = lookUp;
// A part that the server had no use for came in a template. All are found while they are in place.
for (let box; (box = document.querySelector("[data-part] > template"));)
  box.replaceWith(box.content);
const all = (selector) => [...document.querySelectorAll(selector)];
const parts = all("[data-part]").map((place) => [place, [...place.childNodes]]);
const [texts, labels, cards, keys, held, dealers, suits, choices, addresses] = [
  "[data-show]",
  "[data-label]",
  ".side",
  "[name=tricks]",
  ".honours [name=honours]",
  "button[name=dealer]",
  "[data-suit]",
  ".what-next button",
  "[href*='/rubbers/'], [formaction]",
].map(all);
const [screen, list, receipt, undo, redo] = [
  ".table",
  ".lines",
  ".receipt",
  "[name=undo]",
  "[name=revert]",
].map((each) => all(each)[0]);
const drawnFrom = new WeakMap();

function set(element, name, value) {
  if (!value && value !== "") element?.removeAttribute(name);
  else if (element?.getAttribute(name) !== `${value}`) element?.setAttribute(name, value);
}

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className && { className });
  element.append(...children);
  return element;
}

// Make a list's elements show these items. One that shows the same as before is left alone.
function renew(elements, items, gistOf, build, add) {
  items.forEach((item, index) => {
    const [old, gist] = [elements[index], JSON.stringify(gistOf(item))];
    if (drawnFrom.get(old) === gist) return;
    const fresh = build(item);
    drawnFrom.set(fresh, gist);
    if (old) old.replaceWith(fresh);
    else add(fresh);
  });
  for (const spare of elements.slice(items.length)) spare.remove();
}

// A browser would break a score such as 3–10 after its dash.
const unbroken = (text) =>
  text.split(/(\d+–\d+[,.]?)/).map((piece, i) => (i % 2 ? make("span", "score", piece) : piece));

function row(line, { sentence, nameAt, ruled }, corrections) {
  const number = line.number || "…";
  const link = Object.assign(make("a", "", make("span", "unseen", `${words.correct} `), number), {
    href: `${corrections}/${line.id}`,
  });
  const dealt = line.number
    ? `${sentence(words.dealt, { name: nameAt(line.dealer) })} ${words.signs[line.trump] ?? ""}`
    : "";
  const ruledOff = (game) =>
    make("tr", "ruled", Object.assign(make("td", "", ...unbroken(ruled(game))), { colSpan: 4 }));
  const cells = [
    Object.assign(make("th", "", corrections ? link : number), { scope: "row" }),
    make(
      "td",
      "",
      ...unbroken(sentence(line.odd?.listed ?? describe(line))),
      " ",
      make("small", "", dealt),
    ),
    ...SIDES.map((side) =>
      make("td", side, line.reached === null ? "–" : minus(line.reached[side])),
    ),
  ];
  const kind = line.waiting ? "waiting" : line.reached === null && "uncounted";
  return make("tbody", kind, ...line.ended.map(ruledOff).reverse(), make("tr", "", ...cells));
}

export function paint(table, drawing) {
  const { text, last, next, lines } = drawing;
  const inRubber = (address, id = table.rubber) =>
    address.replace(/\/rubbers\/\d+/, `/rubbers/${id}`);
  for (const [place, nodes] of parts) {
    const isShown = !!drawing.parts[place.dataset.part];
    if (isShown !== place.hasChildNodes()) place.replaceChildren(...(isShown ? nodes : []));
  }
  set(
    screen,
    "data-parts",
    Object.keys(drawing.parts)
      .filter((name) => drawing.parts[name])
      .sort()
      .join(" "),
  );
  for (const place of texts) {
    const wanted = `${text[place.dataset.show] ?? ""}`;
    if (place.textContent !== wanted) place.textContent = wanted;
  }
  for (const place of labels) set(place, "aria-label", text[place.dataset.label]);
  renew(
    [...receipt.children],
    drawing.receipt,
    (item) => item,
    ([what, points]) => make("div", "spread", make("dt", "", what), " ", make("dd", "", points)),
    (item) => receipt.append(item),
  );
  cards.forEach((card, index) => {
    card.classList.toggle("winning", drawing.gameWinner === SIDES[index]);
    set(card.querySelector(".pips"), "data-games", `${drawing.score.won[SIDES[index]]}`);
  });
  for (const key of keys) {
    set(key, "tabindex", drawing.parts.asking && -1);
    set(key, "class", drawing.parts.asking && +key.value === last.tricks && "tapped");
  }
  for (const button of held) set(button, "aria-pressed", button.value === last?.honours);
  for (const button of dealers) set(button, "aria-pressed", button.value === table.dealer);
  for (const button of suits) {
    set(button, "aria-pressed", button.dataset.suit === table.trump);
    set(button, "value", button.dataset.suit === table.trump ? "" : button.dataset.suit);
  }
  choices.forEach((button, index) =>
    set(button, "value", (next?.main === "same") === !index ? "same" : "new"),
  );
  set(undo, "value", lastOf(table.done)?.id);
  set(redo, "value", lastOf(table.undone)?.id);
  for (const each of addresses) {
    const [name, id] = [
      each.href ? "href" : "formaction",
      "back" in each.dataset && table.previous,
    ];
    set(each, name, inRubber(each.getAttribute(name), id || table.rubber));
  }
  set(list, "hidden", !last && "");
  const corrections = inRubber(list.dataset.corrections);
  // The deals are listed newest first.
  renew(
    [...list.tBodies].reverse(),
    lines,
    (line) => [line, text.ns, text.ew, corrections],
    (line) => row(line, drawing, corrections),
    (body) => list.tHead.after(body),
  );
}
