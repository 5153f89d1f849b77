// More opens within the table screen, so that it works with no connection. Back closes it.
import { tapButton } from "./buttons.js";
import { dealers, honours } from "./in-play.js";
import { h, paint } from "./paint.js";
import { lookUp } from "./score.js";
import { words } from "./words.js";

const more = document.querySelector(".more");
const tabs = document.querySelectorAll(".top a");
const [scoreTab, , , moreTab] = tabs;
export const printTab = tabs[2];
let wasOpenedHere = false;

function show() {
  const isOpen = location.hash === "#more";
  more.hidden = !isOpen;
  document.querySelector("[data-screen]").toggleAttribute("data-covered", isOpen);
  (isOpen ? moreTab : scoreTab).setAttribute("aria-current", "true");
  (isOpen ? scoreTab : moreTab).removeAttribute("aria-current");
  for (const fold of more.querySelectorAll("details")) fold.open = false;
}

// More and the choice of partners each have an address, so that Back leaves them and not the pad.
export function openPart(hash) {
  wasOpenedHere ||= location.hash !== hash;
  location.hash = hash;
}

export function closePart() {
  if (!location.hash) return;
  // The page must not wait for the browser to go back, so the address is changed first.
  history.replaceState(null, "", location.pathname);
  show();
  if (wasOpenedHere) history.back();
  wasOpenedHere = false;
}

[scoreTab.href, moreTab.href] = ["#", "#more"];
scoreTab.addEventListener("click", (event) => {
  event.preventDefault();
  closePart();
});
moreTab.addEventListener("click", (event) => event.defaultPrevented || openPart("#more"));
addEventListener("hashchange", show);
show();

function dealInHand(view) {
  const { table, say } = view;
  const [shuffler, cutter, leader] = lookUp.duties[table.dealer].map(view.nameAt);
  const suit = ([value, name]) => {
    const marks = { "aria-pressed": value === table.trump };
    const sign = h(`span.suit.${value}`, { role: "img", "aria-label": name }, words.signs[value]);
    return tapButton("trump", value === table.trump ? "" : value, marks, sign);
  };
  return [
    h("h3", null, words.dealer),
    dealers(view, words.dealer),
    h(
      "p",
      null,
      say(words.duties, { shuffler, cutter, leader, dealer: view.nameAt(table.dealer) }),
    ),
    words.suits && h("h3", null, words.trump),
    words.suits && h("div.suits", null, Object.entries(words.suits).map(suit)),
  ];
}

export function updateMore(view) {
  const { last, asking, inHand } = view;
  const hasHonours = lookUp.honours && last?.tricks >= 0 && last.trump !== "none" && !asking;
  const mayFinish = (last || view.table.number > 1) && !asking && !view.isResting;
  const shown = { asking, inHand, fold: inHand || (hasHonours && !view.isResting), mayFinish };
  for (const part of more.querySelectorAll("[data-when]")) part.hidden = !shown[part.dataset.when];
  for (const link of more.querySelectorAll("[href*='/rubbers/']"))
    link.setAttribute(
      "href",
      link.getAttribute("href").replace(/.*\/rubbers\/\d+/, view.rubberLink),
    );
  const fold = more.querySelector(".in-hand");
  const lastDeal = hasHonours && [
    h("h3", null, view.say(words.honoursIn, last)),
    honours(view),
    h("p.actions", null, tapButton("honours", "none", null, words.none)),
  ];
  if (fold) paint(fold, [h("div", null, inHand && dealInHand(view)), h("div", null, lastDeal)]);
}
