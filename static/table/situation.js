// Where play stands: the table's facts, with all that follows from them. The other scripts draw
// from this, and call it the `view`.
import { fill } from "../web/fill.js";
import { SIDES, lastOf, lookUp, scoreRubber } from "./score.js";

// For this long after a deal, another key replaces it.
export const A_SLIP = 10_000;

// The server has added up the stored results. Only the rubbers on this phone's table have a value.
function totalsOf(stored, rubbers) {
  const points = new Map(stored);
  for (const { seats, winner, value } of rubbers.filter(({ value }) => Number.isInteger(value)))
    seats.forEach((id, seat) =>
      points.set(id, (points.get(id) ?? 0) + (SIDES[seat % 2] === winner ? value : -value)),
    );
  return [...points].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
}

// One that was started with no connection has no id yet.
export const whichRubber = ({ rubber, began }) => began || rubber;

// `local` is what only this phone knows, such as whether it can score and has a connection.
export function situationOf(table, now, local) {
  const score = scoreRubber(table.lines);
  const last = lastOf(score.lines);
  const nameOf = (id) => table.names[id] ?? table.absent[id];
  const sidesOf = (seats) => ({
    ns: `${nameOf(seats[0])} & ${nameOf(seats[2])}`,
    ew: `${nameOf(seats[1])} & ${nameOf(seats[3])}`,
  });
  const sides = sidesOf(table.seats);
  const isIdle = now - table.playedAt > lookUp.restsAfter;
  const couldCount = !!(lookUp.honours && last?.held && !last.idle);
  // Every result, and every way on, waits for the honours.
  const awaits = couldCount && !!last.open;
  const isResting = !awaits && (table.finished || (isIdle && !!(last ?? table.earlier[0])));
  const asking = awaits && (local.canScore || score.isOver);
  const isOver = score.isOver && !awaits;
  const inPlay = !isOver && !isResting;
  const others = table.others.day === table.today ? table.others : {};
  const played = [{ ...table, winner: score.winner, value: score.value }, ...table.earlier];
  const totals = totalsOf(
    others.totals,
    played.filter(({ day }) => day === table.today),
  );
  const step = lastOf(table.done);
  const isJustTapped = local.tapped?.write === last?.id && Date.now() - local.tapped?.at < A_SLIP;
  return {
    ...local,
    ...{ table, now, score, last, nameOf, sidesOf, sides, couldCount },
    ...{ isIdle, isResting, asking, isOver, inPlay },
    rubberLink: `${local.link}/rubbers/${table.rubber}`,
    // Once another phone has gone on, partners are no longer being chosen here.
    choice: !inPlay && local.choice?.after === whichRubber(table) ? local.choice : null,
    isPointedAt: asking && local.pointedAt === last.id,
    inHand: inPlay && !asking,
    mayReplace: asking && isJustTapped && (step?.kind === "deal" || step?.id === last.id),
    totals: totals.map(([id, points]) => [nameOf(id), points]),
    // The kind of game that the totals are from, if the evening has had another too.
    ofGame: (said) => (others.game ? `${others.game}: ${said}` : said),
    nameAt: (seat) => nameOf(table.seats[lookUp.seats.indexOf(seat)]),
    say: (sentence, values) => fill(sentence, { ...sides, ...values }),
  };
}
