// The whole table screen, for the situation `at`.
import * as play from "./in-play.js";
import { ledger } from "./ledger.js";
import { h } from "./paint.js";
import { partners } from "./partners.js";
import * as results from "./results.js";
import { SIDES } from "./score.js";
import { dayName, locale, minus, signed, words } from "./words.js";

function scoring(at) {
  if (at.inPlay)
    return ["playing", play.board(at), play.dealing(at), play.keys(at), play.panel(at)];
  if (at.isResting && at.isIdle) return ["choosing", ...results.newEvening(at)];
  if (at.choice) return ["choosing", ...partners(at)];
  return at.isResting
    ? ["finished", ...results.finishedEvening(at)]
    : ["over", ...results.wonRubber(at)];
}

function viewing(at) {
  if (at.inPlay) return ["playing", play.board(at), play.dealing(at), play.panel(at)];
  return at.isResting
    ? ["finished", ...results.finishedEvening(at)]
    : ["over", play.board(at), results.wonBanner(at)];
}

// With no connection, this is the sheet: tonight's totals, above the rubber's ledger.
function forPaper(at) {
  const day = dayName(at.table.today, { weekday: "long", year: "numeric" });
  return h(
    "div.for-paper",
    null,
    h("div.spread", null, h("h2", null, at.table.name || "Whist"), h("p.date", null, day)),
    at.totals[0] && h("h2", null, at.isResting ? results.eveningWinners(at) : words.tonight),
    results.totals(at),
  );
}

function tonight(at) {
  const listed = at.totals.map(([name, points]) => `${name}\u00a0${signed(points)}`).join(" · ");
  const isShown = listed && !at.isResting && !at.isIdle;
  return h("p.tonight", null, isShown && [h("b", null, words.tonight), " ", at.ofGame(listed)]);
}

function underLedger({ score, last, inHand, rubberLink }) {
  const [path, label] = last ? ["forgotten", words.forgotten] : ["paper", words.paper];
  const hasUncounted = score.lines.some((line) => line.reached === null);
  return h(
    "p.actions",
    null,
    words.stop && inHand && last && play.tap("next", "finish", null, words.stop),
    hasUncounted && h("button", { form: "tap", formaction: `${rubberLink}/move` }, words.moveDeals),
    h("a.button.quiet", { href: `${rubberLink}/${path}` }, label),
  );
}

export function draw(at) {
  const [state, ...parts] = at.canScore ? scoring(at) : viewing(at);
  const style = { dateStyle: "medium", timeStyle: "short" };
  const time = !at.canScore && new Date(at.heardAt).toLocaleString(locale, style);
  return h(
    `div.table.${at.canScore ? "scoring" : "viewing"}`,
    { "data-showing": at.asking ? "asking" : state },
    time && h("p.as-of", null, at.say(words.asOf, { time })),
    h("p.notice.problem", { role: "alert" }, at.table.problem),
    h("div.now", null, parts),
    h("div.connection", { role: "status" }, at.notice),
    tonight(at),
    at.isPrinting && forPaper(at),
    h("div.below", null, at.last && ledger(at), at.canScore && underLedger(at)),
  );
}

// What a screen reader is told after a tap, and a gist that changes only when it is worth telling.
export function spoken(at) {
  const { sides, last, asking, inPlay } = at;
  const { score } = play.gameJustWon(at) || at.score;
  const points = `${SIDES.map((side) => `${sides[side]} ${minus(score[side])}`).join(", ")}.`;
  const winners = at.isResting
    ? results.eveningWinners(at)
    : at.isOver && results.rubberWinners(at);
  const next = asking ? play.question(at) : inPlay && play.inForce(at);
  const text = [points, winners, play.news(at), play.said(at), next].filter(Boolean).join(" ");
  const gist = [points, winners, last?.id, last?.honours, asking, at.isPointedAt, at.table.bid];
  return [text, JSON.stringify(gist)];
}
