// The screen during a rubber: the score, the keys, and one question or the last deal.
import { tapButton } from "./buttons.js";
import { h } from "./paint.js";
import { SIDES, count, keyedFor, lastOf, lookUp } from "./score.js";
import { age, describe, minus, signed, stepsOf, words } from "./words.js";

// Longer names are set smaller, so that they have room to be whole.
const A_LONG_NAME = 12;

const mayCall = ({ inHand, score }, side) =>
  inHand && score.score[side] === lookUp.callAt && score.trump !== "none";

function card(view, side, points, isWinning) {
  const { table, score, last, say } = view;
  const names = [0, 2].map((seat) => view.nameOf(table.seats[seat + SIDES.indexOf(side)]));
  // While a deal's honours are asked for, it is the score before that deal that bars them.
  const from = (view.asking ? last.before : score.score)[side];
  const isBarred = view.inPlay && lookUp.honours && from === lookUp.barredAt;
  const warning = mayCall(view, side) ? words.mayCall : isBarred && words.barred;
  const games = score.won[side];
  const pips = Array.from({ length: lookUp.gamesToWin }, (_, n) => h(n < games ? "i.full" : "i"));
  return h(
    `div.side.${side}${isWinning ? ".winning" : ""}`,
    null,
    h(
      "div.partnership",
      null,
      h("p.names", null, h("bdi", null, names[0]), " ", h("bdi", null, names[1])),
      pips[1] &&
        h(
          "p.pips",
          { role: "img", "aria-label": say(words.gamesOf, { games }) },
          words.games,
          pips,
        ),
    ),
    h("p.points", null, minus(points)),
    h("p.warning", null, warning && say(warning, { points: from })),
  );
}

// A won game stays on the board until the next deal.
export const gameJustWon = ({ last, asking }) => !asking && last?.number && lastOf(last.ended);

export function board(view) {
  const { table, score, say } = view;
  const game = gameJustWon(view);
  const place =
    game && lookUp.gamesToWin > 1
      ? [
          say(words.gameTo, { number: game.number, side: view.sides[game.winner] }),
          !view.isOver && words.nextGame,
        ]
      : [
          say(words.place, {
            rubber: view.isIdle && !view.last ? 1 : table.number,
            number: score.games.length + 1,
          }),
          say(words.target, { points: lookUp.target, left: lookUp.deals - score.dealt }),
        ];
  const isLong = table.seats.some((id) => view.nameOf(id).length > A_LONG_NAME);
  const isWide = !(lookUp.most < 10);
  return h(
    "section.board",
    { "aria-label": words.score, "data-long": isLong && "", "data-wide": isWide && "" },
    SIDES.map((side) => card(view, side, (game || score).score[side], game?.winner === side)),
    h("p.spread", null, h("span", null, place[0]), " ", h("span", null, place[1])),
  );
}

const isBidding = ({ inHand, table }) => inHand && lookUp.bids && !table.bid;

// What the deal is played under: the trump by the order, or the contract.
export function inForce({ table, score, asking, last, nameAt, say }) {
  const trump = asking ? last.trump : score.trump;
  const bid = lookUp.bids?.[table.bid];
  if (lookUp.order) return words.order[trump];
  const says = { name: nameAt(table.bid), leader: nameAt(bid?.leads[table.dealer]) };
  return bid && say(bid.contract === "low" ? words.low : words.high, says);
}

const asksForDealer = ({ canScore, last, table, isIdle }) =>
  canScore && !last && (table.number === 1 || isIdle);

export function dealing(view) {
  const { table, score, last, asking, say } = view;
  const trump = asking ? last.trump : (score.trump ?? table.trump);
  const sign = trump !== "none" && words.signs[trump];
  let prompt = say(isBidding(view) ? words.bidPrompt : words.prompt, { number: score.next });
  let aside = [say(words.deals, { name: view.nameAt(table.dealer) }), " ", !lookUp.order && sign];
  if (asking) {
    const tricks = Math.max(last.tricks, 13 - last.tricks);
    prompt = say(words.tapped, { number: last.number, tricks, points: keyedFor(last)[1] });
    aside = view.mayReplace && words.wrong;
  } else if (asksForDealer(view) && !isBidding(view)) [prompt, aside] = [words.begin, sign];
  const rule = inForce(view);
  return h(
    "div.dealing",
    null,
    h("p.spread", null, view.canScore && h("b", null, prompt), " ", h("span", null, aside)),
    rule &&
      h(
        "p.in-force",
        { "data-trump": lookUp.order && trump },
        lookUp.order && sign && h("span.sign", null, sign),
        " ",
        rule,
      ),
  );
}

// Buttons in two groups, each under its side's score.
const bySides = (kind, view, label, buttons) =>
  h(
    `div.by-sides.${kind}`,
    null,
    SIDES.map((side) => {
      const own = buttons(side);
      const group = { role: "group", "aria-label": view.say(label, { side: view.sides[side] }) };
      return own && h(`div.${side}`, group, h("p", null, view.sides[side]), own);
    }),
  );

export function keys(view) {
  const { asking, last, nameAt } = view;
  if (!isBidding(view))
    return bySides("keys", view, words.tricksOf, (side) =>
      lookUp.keys[side].map(([value, tricks]) => {
        const marks = { "aria-pressed": asking && value === last.tricks, "data-dim": asking && "" };
        return tapButton("tricks", `${value}`, marks, tricks);
      }),
    );
  const [high, low, nobody] = words.bids;
  const bid = (value, kind, label, hint) =>
    tapButton("bid", value, { class: kind }, h("bdi", null, label), " ", h("small", null, hint));
  return h(
    "div.bids",
    null,
    lookUp.seats.map((seat, index) => bid(seat, SIDES[index % 2], nameAt(seat), high)),
    bid("low", "low", low, nobody),
  );
}

// Each button says what those honours would score in the last deal.
export const honours = (view) =>
  bySides("honours", view, words.honoursOf, (side) =>
    [3, 4].map((cards) => {
      const { before, held } = view.last;
      const value = side + cards;
      const outcome =
        view.asking && count(before, { ...view.last, honours: value }, held === "heldVoid");
      const isBarred = outcome.held === "heldBarred";
      const worth = isBarred
        ? view.say(words.nothingAt, { points: before[side] })
        : signed(lookUp.honours[value]);
      const marks = { "aria-pressed": value === view.last.honours, "data-barred": isBarred && "" };
      const hint = outcome && h("small", null, worth);
      return tapButton("honours", value, marks, words[`cards${cards}`], " ", hint);
    }),
  );

export const dealers = ({ table, nameAt }, label) =>
  h(
    "div.dealers",
    { role: "group", "aria-label": label },
    lookUp.seats.map((seat) =>
      tapButton(
        "dealer",
        seat,
        { "aria-pressed": seat === table.dealer },
        h("bdi", null, nameAt(seat)),
      ),
    ),
  );

export function question({ last, now, say, isPointedAt }) {
  const isLate = now - last.at > lookUp.aDealTakes;
  const says = { number: last.number, age: last.at && age(now - last.at) };
  return say(isPointedAt ? words.askFirst : isLate ? words.askLate : words.ask, says);
}

// What the last Undo took back, or else what a correction has just done.
export function whatChanged({ table, say }) {
  const [undo, redo] = [lastOf(table.done), lastOf(table.undone)];
  if (!redo?.kind) return (redo || !undo?.kind) && table.news;
  // A step that this phone has taken back remembers the table as it was with the step.
  const line = lastOf(redo.other.lines);
  const what = {
    deal: () => describe(line),
    honours: () => words.held[line.honours ?? "none"],
    trump: () => words.trumps[redo.other.trump],
  }[redo.kind]?.();
  return say(words.tookBack, { what: say(what || `${words.kinds[redo.kind]}.`) });
}

// What the last deal scored, and why.
export function explanation({ table, last, couldCount, say }) {
  const noted = table.noted && say(words.noted, { what: words.held[table.noted] });
  let sentences = last ? (last.odd?.said ?? stepsOf(last).map(([sentence]) => sentence)) : [];
  if (last?.misdeal) sentences = [describe(last)];
  else if (last?.held && lookUp.honours && !last.honours) {
    const notAsked = last.held === "heldVoid" ? words.noTrumps : words.notAsked;
    sentences = [...sentences, couldCount ? !last.open && words.held.none : notAsked];
  }
  return say([...sentences, noted].filter(Boolean).join("\n"));
}

export function lastDeal(view) {
  const { last, now, say } = view;
  const says = { number: last?.number, age: last?.at && age(now - last.at) };
  const heading = last?.number > 0 && say(last.at ? words.dealAged : words.deal, says);
  return h(
    "div.told",
    null,
    h("p.news", null, whatChanged(view)),
    h("p", null, heading && !whatChanged(view) && h("b", null, `${heading}\n`), explanation(view)),
    !last && view.canScore && view.inPlay && h("p", null, words.begin),
  );
}

// Undo keeps its corner in every state, and Redo never takes its place, where a finger may be.
export function lastRow({ table, score, last, say, isAway }, ...others) {
  const reversal = (name, label, step, number) => {
    const what = h(
      "small",
      { id: name },
      step?.name ?? (step && say(words.kinds[step.kind], { number })),
    );
    // The script cannot show what taking back every kind of step does.
    const marks = { "aria-describedby": name, "data-away": isAway && !step?.kind && "" };
    return step && h("div.reversal", null, tapButton(name, step.id, marks, label), what);
  };
  return h(
    "div.row",
    null,
    h("div.beside-undo", null, others),
    reversal("revert", words.redo, lastOf(table.undone), score.next),
    h("div.corner", null, reversal("undo", words.undo, lastOf(table.done), last?.number)),
  );
}

export function panel(view) {
  const { asking, say } = view;
  if (!view.canScore) return h("section.panel", null, lastDeal(view));
  const calls =
    SIDES.some((side) => mayCall(view, side)) &&
    bySides(
      "honours.calls",
      view,
      words.callOf,
      (side) =>
        mayCall(view, side) &&
        [3, 4].map((cards) => tapButton("call", side + cards, null, say(words.call, { cards }))),
    );
  const isFirst = asksForDealer(view);
  const names = view.table.waiting.map(view.nameOf).join(", ");
  const ask = (heading, buttons) => h("div.ask", null, h("h2", null, heading), buttons);
  return h(
    "section.panel",
    { "data-pointed": asking && view.isPointedAt && "" },
    calls,
    asking && ask(question(view), honours(view)),
    isFirst && ask(words.firstDealer, dealers(view, words.firstDealer)),
    isFirst ? h("p.news", null, whatChanged(view)) : !asking && lastDeal(view),
    lastRow(
      view,
      asking && tapButton("honours", "none", { class: "primary" }, words.none),
      !view.last && names && h("p", null, say(words.out, { names })),
    ),
  );
}
