// The ledger under the keys, in the elements of templates/web/ledger.html. The server has worked
// out the rows of the stored deals, so only those that wait are made here.
import { h } from "./paint.js";
import { SIDES, lastOf, lookUp } from "./score.js";
import { describe, minus, pair, signed, stepsOf, words } from "./words.js";

function waitingRow({ nameAt, say, sides }, line) {
  const steps = stepsOf(line);
  const cells = SIDES.map((side, index) => [
    steps.flatMap((step) => step[index + 1]),
    minus(line.reached[side]),
    line.reached[side] !== line.before[side],
    lastOf(line.ended)?.winner === side,
  ]);
  const games = (lookUp.gamesToWin > 1 ? line.ended : []).map(({ number, winner, value }) => [
    say(words.gameTo, { number, side: sides[winner] }),
    words.worth[value],
  ]);
  const told = line.misdeal ? [[], describe(line)] : [cells, ""];
  return [line.id, line.number, nameAt(line.dealer), words.signs[line.trump], ...told, games];
}

// Who won, by how much, and how that adds up. There is none while the rubber is unfinished.
export function endingOf({ table, score, say, sides }) {
  const { winner, value, games, won } = score;
  if (value === null) return null;
  if (table.lines === table.storedLines) return table.ending;
  const { ns, ew } = words.gamesAdded ? won : score.score;
  const says = { score: pair(Math.max(ns, ew), Math.min(ns, ew)), side: sides[winner] };
  if (!winner) return [say(words.drawn, says), "0"];
  const values = [winner, SIDES[+(winner === "ns")]]
    .map((side) => games.filter((game) => game.winner === side).map((game) => game.value))
    .reduce((own, lost) => [own.join(" + "), ...lost].join(" − "));
  const sum = words.gamesAdded
    ? say(words.gamesAdded, { values })
    : lookUp.named && words.worth[value];
  return [say(words.winners, says), signed(value), sum];
}

// A browser would break a score such as 2–1 after its dash.
const unbroken = (text) =>
  text.split(/(\d+–\d+)/).map((piece, n) => (n % 2 ? h("span.score", null, piece) : piece));

const ruling = ([said, worth, sum]) =>
  h(
    "td",
    { colspan: 3 },
    h(
      "div",
      null,
      h("p", null, unbroken(said), sum && [" ", h("small", null, sum)]),
      " ",
      h("span", null, worth),
    ),
  );

const mark = ([what, worth, counts]) => [
  h("span", null, counts ? what : h("s", null, what), " ", h("small", null, worth)),
  " ",
];

function cell([marks, score, hasChanged, winsGame], index) {
  const figure = h(`b.${winsGame ? "game" : hasChanged ? "changed" : "same"}`, null, score);
  return h(`td.${SIDES[index]}`, null, h("div", null, h("p", null, marks.flatMap(mark)), figure));
}

function row(view, line) {
  const [id, number, dealer, trump, cells, remark, games] = line.row ?? waitingRow(view, line);
  const href = view.canScore && line.row && `${view.rubberLink}/deals/${encodeURIComponent(id)}`;
  const link = href && h("a", { href }, h("span.unseen", null, `${words.correct} `), number);
  return h(
    line.row ? "tbody" : "tbody.waiting",
    null,
    h(
      "tr",
      null,
      h("th", { scope: "row" }, link || number, " ", h("small", null, `${dealer} ${trump ?? ""}`)),
      remark ? h("td.remark", { colspan: 2 }, unbroken(remark)) : cells.map(cell),
    ),
    games.map((game) => h("tr.ruled", null, ruling(game))),
  );
}

export function ledger(view) {
  const ending = !view.asking && endingOf(view);
  const title = h("th", { scope: "col" }, view.say(words.rubber, view.table));
  const pairs = SIDES.map((side) => h(`th.${side}`, { scope: "col" }, view.sides[side]));
  return h(
    "table.ledger",
    null,
    h("thead", null, h("tr", null, title, pairs)),
    view.score.lines.map((line) => row(view, line)),
    ending && h("tbody.sum", null, h("tr", null, ruling(ending))),
  );
}
