// The whole table screen, for a `view`, as situation.js gives it.
import { tapButton } from "./buttons.js";
import * as play from "./in-play.js";
import { ledger } from "./ledger.js";
import { h } from "./paint.js";
import { partners } from "./partners.js";
import * as results from "./results.js";
import { SIDES } from "./score.js";
import { dayName, locale, minus, signed, words } from "./words.js";

function scoring(view) {
  if (view.inPlay)
    return ["playing", play.board(view), play.dealing(view), play.keys(view), play.panel(view)];
  if (view.isResting && view.isIdle) return ["choosing", ...results.newEvening(view)];
  if (view.choice) return ["choosing", ...partners(view)];
  return view.isResting
    ? ["finished", ...results.finishedEvening(view)]
    : ["over", ...results.wonRubber(view)];
}

function viewing(view) {
  if (view.inPlay) return ["playing", play.board(view), play.dealing(view), play.panel(view)];
  return view.isResting
    ? ["finished", ...results.finishedEvening(view)]
    : ["over", play.board(view), results.wonBanner(view)];
}

// With no connection, this is the sheet: tonight's totals, above the rubber's ledger.
function forPaper(view) {
  const day = dayName(view.table.today, { weekday: "long", year: "numeric" });
  return h(
    "div.for-paper",
    null,
    h("div.spread", null, h("h2", null, view.table.name || "Whist"), h("p.date", null, day)),
    view.totals[0] && h("h2", null, view.isResting ? results.eveningWinners(view) : words.tonight),
    results.totals(view),
  );
}

function tonight(view) {
  const listed = view.totals.map(([name, points]) => `${name}\u00a0${signed(points)}`).join(" · ");
  const isShown = listed && !view.isResting && !view.isIdle;
  return h("p.tonight", null, isShown && [h("b", null, words.tonight), " ", view.ofGame(listed)]);
}

function underLedger({ score, last, inHand, rubberLink }) {
  const [path, label] = last ? ["forgotten", words.forgotten] : ["paper", words.paper];
  const hasUncounted = score.lines.some((line) => line.reached === null);
  return h(
    "p.actions",
    null,
    words.stop && inHand && last && tapButton("next", "finish", null, words.stop),
    hasUncounted && h("button", { form: "tap", formaction: `${rubberLink}/move` }, words.moveDeals),
    h("a.button.quiet", { href: `${rubberLink}/${path}` }, label),
  );
}

export function draw(view, notice) {
  const [state, ...parts] = view.canScore ? scoring(view) : viewing(view);
  const style = { dateStyle: "medium", timeStyle: "short" };
  const time = !view.canScore && new Date(view.table.heardAt).toLocaleString(locale, style);
  return h(
    `div.table.${view.canScore ? "scoring" : "viewing"}`,
    { "data-showing": view.asking ? "asking" : state },
    time && h("p.as-of", null, view.say(words.asOf, { time })),
    h("p.notice.problem", { role: "alert" }, view.table.problem),
    h("div.now", null, parts),
    h("div.connection", { role: "status" }, notice),
    tonight(view),
    view.isPrinting && forPaper(view),
    h("div.below", null, view.last && ledger(view), view.canScore && underLedger(view)),
  );
}

// What a screen reader is told after a tap, and a gist that changes only when it is worth telling.
export function announcement(view) {
  const { sides, last, asking, inPlay } = view;
  const { score } = play.gameJustWon(view) || view.score;
  const points = `${SIDES.map((side) => `${sides[side]} ${minus(score[side])}`).join(", ")}.`;
  const winners = view.isResting
    ? results.eveningWinners(view)
    : view.isOver && results.rubberWinners(view);
  const next = asking ? play.question(view) : inPlay && play.inForce(view);
  const text = [points, winners, play.whatChanged(view), play.explanation(view), next]
    .filter(Boolean)
    .join(" ");
  const gist = [points, winners, last?.id, last?.honours, asking, view.isPointedAt, view.table.bid];
  return [text, JSON.stringify(gist)];
}
