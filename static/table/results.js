// The screen between rubbers: a won rubber, a finished evening, and the evening after.
import { printPage } from "../web/address.js";
import { lastRow, tap, told } from "./in-play.js";
import { endingOf } from "./ledger.js";
import { h } from "./paint.js";
import { local, partners, starter } from "./partners.js";
import { lookUp, suggest } from "./score.js";
import { dateOf, dayName, signed, words } from "./words.js";

export const rubberWinners = (at) =>
  at.score.winner ? at.say(words.rubberWon, { side: at.sides[at.score.winner] }) : endingOf(at)[0];

export function wonBanner(at) {
  const [, value, sum] = endingOf(at);
  const heading = h("h2", null, rubberWinners(at));
  return h("section.banner.won", null, heading, h("p.value", null, value), h("p", null, sum));
}

// The large button repeats the last choice of same or new partners, and names the pairs.
function whatNext(at) {
  const { table, nameOf, say } = at;
  const next = suggest(table);
  const stays = next.main === "same";
  const seats = stays ? table.seats : next.seats;
  const [one, other] = table.seats.filter((id, seat) => id !== seats[seat]).map(nameOf);
  const names = next.going.map(nameOf).join(", ");
  const moves = stays ? words.same : say(names ? words.out : words.swap, { names, one, other });
  const dealer = stays ? table.dealer : next.dealer;
  const deals = say(words.deals, { name: nameOf(seats[lookUp.seats.indexOf(dealer)]) });
  const hint = h("small", null, `${moves.replace(/\.$/, "")}. ${deals}.`);
  // The line breaks between the pairs, and not within one.
  const [ns, ew] = Object.values(at.sidesOf(seats)).map((side) =>
    side.replace(/ & /, "\u00a0&\u00a0"),
  );
  return h(
    "div.what-next",
    null,
    starter(at, next, seats, { class: "primary" }, say(words.next, { ns, ew }), " ", hint),
    !stays && starter(at, next, table.seats, null, words.same),
    local("", () => at.choose({}), null, words.other),
  );
}

export const wonRubber = (at) => [
  wonBanner(at),
  h("div.result", null, told(at), suggest(at.table).byCut && h("p.hint", null, words.byCut)),
  h("section.panel", null, whatNext(at), lastRow(at, tap("next", "finish", null, words.finish))),
];

// Nobody leads when all are level.
function leaders({ totals }) {
  const best = totals.filter(([, points]) => points === totals[0][1]).map(([name]) => name);
  return best.length < totals.length ? best : [];
}

export function eveningWinners(at) {
  const best = leaders(at);
  const sentence = words.eveningWon[Math.min(best.length, 2)];
  if (!at.totals[0]) return at.last ? words.unfinished : words.tonight;
  return at.ofGame(at.say(sentence, { name: best.join(" & ") }));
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

export function finishedEvening(at) {
  const { table, link, score } = at;
  const day = dateOf(table.today);
  const print = at.isAway
    ? local(".primary", printPage, null, words.print)
    : h("a.button.primary", { href: `${link}/sheet?evening=${day}` }, words.print);
  const send = h("a.button", { href: `${link}/evenings/${day}?send=1` }, words.send);
  const goOn = isUnfinished(at)
    ? tap("next", "on", { class: "quiet" }, words.playOn)
    : local(".quiet", () => at.choose({}), null, words.another);
  const isLeft = at.totals[0] && at.last && score.value === null;
  return [
    h(
      "section.banner.won",
      null,
      h("p.date", null, dayName(table.today, { weekday: "long" })),
      h("h2", null, eveningWinners(at)),
      h("p.value", null, leaders(at)[0] && signed(at.totals[0][1])),
    ),
    h("div.result", null, totals(at), isLeft && h("p.hint", null, words.unfinished)),
    at.canScore && h("section.panel", null, h("div.papers", null, print, send), lastRow(at, goOn)),
  ];
}

export function newEvening(at) {
  const { table, say } = at;
  const best = leaders(at);
  const outcome = best[0]
    ? at.ofGame(say(words.won, { name: best.join(" & "), points: signed(at.totals[0][1]) }))
    : eveningWinners(at);
  const lastTime = say(words.lastTime, { date: dayName(table.today) });
  return partners(
    at,
    isUnfinished(at) &&
      tap(
        "next",
        "on",
        null,
        h("span", null, words.playOn, " ", h("small", null, words.unfinished)),
      ),
    h(
      "a",
      { href: `${at.link}/evenings/${dateOf(table.today)}` },
      h("span", null, lastTime, " ", at.totals[0] && h("small", null, outcome)),
    ),
  );
}
