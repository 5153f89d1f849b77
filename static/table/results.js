// The screen between rubbers: a won rubber, a finished evening, and the evening after.
import { printPage } from "../web/address.js";
import { actionButton, tapButton } from "./buttons.js";
import { lastRow, lastDeal } from "./in-play.js";
import { endingOf } from "./ledger.js";
import { h } from "./paint.js";
import { partners, starter } from "./partners.js";
import { lookUp, suggest } from "./score.js";
import { dateOf, dayName, listed, signed, words } from "./words.js";

export const rubberWinners = (view) =>
  view.score.winner
    ? view.say(words.rubberWon, { side: view.sides[view.score.winner] })
    : endingOf(view)[0];

export function wonBanner(view) {
  const [, value, sum] = endingOf(view);
  const heading = h("h2", null, rubberWinners(view));
  return h("section.banner.won", null, heading, h("p.value", null, value), h("p", null, sum));
}

// The large button repeats the last choice of same or new partners, and names the pairs.
function whatNext(view, next) {
  const { table, nameOf, say } = view;
  const stays = next.main === "same";
  const seats = stays ? table.seats : next.seats;
  const [one, other] = table.seats.filter((id, seat) => id !== seats[seat]).map(nameOf);
  const names = next.going.map(nameOf).join(", ");
  const moves = stays ? words.same : say(names ? words.out : words.swap, { names, one, other });
  const dealer = stays ? table.dealer : next.dealer;
  const deals = say(words.deals, { name: nameOf(seats[lookUp.seats.indexOf(dealer)]) });
  const hint = h("small", null, `${moves.replace(/\.$/, "")}. ${deals}.`);
  // The line breaks between the pairs, and not within one.
  const [ns, ew] = Object.values(view.sidesOf(seats)).map((side) =>
    side.replace(/ & /, "\u00a0&\u00a0"),
  );
  return h(
    "div.what-next",
    null,
    starter(view, next, seats, { class: "primary" }, say(words.next, { ns, ew }), " ", hint),
    !stays && starter(view, next, table.seats, null, words.same),
    actionButton("", () => view.choose({}), null, words.other),
  );
}

export function wonRubber(view) {
  const next = suggest(view.table);
  const finish = tapButton("next", "finish", null, words.finish);
  return [
    wonBanner(view),
    h("div.result", null, lastDeal(view), next.byCut && h("p.hint", null, words.byCut)),
    h("section.panel", null, whatNext(view, next), lastRow(view, finish)),
  ];
}

// Nobody leads when all are level.
function leaders({ totals }) {
  const best = totals.filter(([, points]) => points === totals[0][1]).map(([name]) => name);
  return best.length < totals.length ? best : [];
}

export function eveningWinners(view) {
  const best = leaders(view);
  const sentence = words.eveningWon[Math.min(best.length, 2)];
  if (!view.totals[0]) return view.last ? words.unfinished : words.tonight;
  return view.ofGame(view.say(sentence, { name: listed(best) }));
}

// The server has worked out the payments for the totals that it knows.
export function totals({ table, totals }) {
  const isKnown = JSON.stringify(table.payments?.totals) === JSON.stringify(totals);
  const payments = isKnown ? table.payments.said : [table.hasStake && totals[0] && words.paysLater];
  const line = ([name, points]) =>
    h("div", null, h("dt", null, name), h("dd", null, signed(points)));
  return [
    h("dl.totals", null, totals.map(line)),
    h("p.payments", null, payments.filter(Boolean).join("\n")),
  ];
}

const isUnfinished = ({ score, isIdle, last }) =>
  !score.isOver && !(isIdle && (!last || score.value !== null));

export function finishedEvening(view) {
  const { table, link, score } = view;
  const day = dateOf(table.today);
  const print = view.isAway
    ? actionButton(".primary", printPage, null, words.print)
    : h("a.button.primary", { href: `${link}/sheet?evening=${day}` }, words.print);
  const send = h("a.button", { href: `${link}/evenings/${day}?send=1` }, words.send);
  const goOn = isUnfinished(view)
    ? tapButton("next", "on", { class: "quiet" }, words.playOn)
    : actionButton(".quiet", () => view.choose({}), null, words.another);
  const isLeft = view.totals[0] && view.last && score.value === null;
  return [
    h(
      "section.banner.won",
      null,
      h("p.date", null, dayName(table.today, { weekday: "long" })),
      h("h2", null, eveningWinners(view)),
      h("p.value", null, leaders(view)[0] && signed(view.totals[0][1])),
    ),
    h("div.result", null, totals(view), isLeft && h("p.hint", null, words.unfinished)),
    view.canScore &&
      h("section.panel", null, h("div.papers", null, print, send), lastRow(view, goOn)),
  ];
}

export function newEvening(view) {
  const { table, say } = view;
  const best = leaders(view);
  const outcome = best[0]
    ? view.ofGame(say(words.won, { name: listed(best), points: signed(view.totals[0][1]) }))
    : eveningWinners(view);
  const lastTime = say(words.lastTime, { date: dayName(table.today) });
  return partners(
    view,
    isUnfinished(view) &&
      tapButton(
        "next",
        "on",
        null,
        h("span", null, words.playOn, " ", h("small", null, words.unfinished)),
      ),
    h(
      "a",
      { href: `${view.link}/evenings/${dateOf(table.today)}` },
      h("span", null, lastTime, " ", view.totals[0] && h("small", null, outcome)),
    ),
  );
}
