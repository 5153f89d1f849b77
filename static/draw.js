// What the table screen shows: the text in each place, and which of its parts are there.
// web/table/drawing.py does the same on the server, so change the two together.
import { SIDES, lastOf, lookUp, pointsOf, scoreRubber, suggest } from "./score.js";

const { words } = lookUp;
const { lang } = document.documentElement;
const LONG_NAMES = 21;

export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));

function age(elapsed) {
  const minutes = Math.floor(elapsed / 60_000);
  if (minutes < 1) return words.justNow;
  const [length, unit] =
    minutes < 60 ? [1, "minute"] : minutes < 1440 ? [60, "hour"] : [1440, "day"];
  return new Intl.RelativeTimeFormat(lang).format(-Math.floor(minutes / length), unit);
}

// What happened in a deal or a tap, whatever it scored.
export function describe({ odd, tricks, misdeal, honours, call }) {
  const held = honours === "none" ? words.noHonours : words.held[honours];
  const said = [words.took[tricks], words.misdeal[misdeal], words.called?.[call], held];
  return odd?.what ?? said.filter(Boolean).join(" ");
}

function totalsOf(rubbers) {
  const points = new Map();
  for (const { seats, winner, value } of rubbers.filter((rubber) => rubber.winner))
    seats.forEach((id, seat) =>
      points.set(id, (points.get(id) ?? 0) + (SIDES[seat % 2] === winner ? value : -value)),
    );
  return [...points].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
}

export function draw(table, now, canScore) {
  const score = scoreRubber(table.lines);
  const { lines, winner, value } = score;
  const last = lastOf(lines);
  const name = (id) => table.names[id];
  const nameAt = (seat, seats = table.seats) => name(seats[lookUp.seats.indexOf(seat)]);
  const sidesOf = (seats) => ({
    ns: `${name(seats[0])} & ${name(seats[2])}`,
    ew: `${name(seats[1])} & ${name(seats[3])}`,
  });
  const sides = sidesOf(table.seats);
  const sentence = (text, values) => fill(text, { ...sides, ...values });
  const isIdle = now - table.playedAt > lookUp.restsAfter;
  const isResting = table.finished || (isIdle && !!last);
  const inPlay = !winner && !isResting;
  const couldCount = (line) => table.withHonours && new Set(line.outcomes).size > 1;
  const asking = canScore && inPlay && !!last?.open && !last.odd && couldCount(last);
  const inHand = inPlay && !asking;
  const [text, parts] = [{ ...sides, problem: table.problem }, {}];
  const drawing = { text, parts, lines, receipt: [], last, score, sentence, nameAt };
  const say = (place, key, values) => (text[place] = sentence(words[key], values));

  function drawBoard() {
    const game = last?.number ? lastOf(last.ended) : null;
    const points = pointsOf(score.score);
    drawing.gameWinner = winner ?? game?.winner;
    SIDES.forEach((side, seat) => {
      const says = { side: sides[side], points: points[side], games: score.won[side] };
      text[`${side}1`] = name(table.seats[seat]);
      text[`${side}2`] = name(table.seats[seat + 2]);
      text[`points-${side}`] = pointsOf(game?.score ?? score.score)[side];
      for (const label of ["games", "tricks", "honours", "call"])
        say(`${label}-${side}`, `${label}Of`, says);
      const mayCall = inHand && points[side] === lookUp.callAt;
      if (mayCall) say(`warning-${side}`, "mayCall", says);
      else if (inHand && table.withHonours && points[side] === lookUp.barredAt)
        say(`warning-${side}`, "barred", says);
      parts[`call-${side}`] = mayCall;
    });
    if (game) say("place", "gameTo", { number: game.number, side: sides[game.winner] });
    else
      say("place", lookUp.gamesToWin > 1 ? "place" : "gameAlone", {
        rubber: isIdle && !last ? 1 : table.number,
        number: score.games.length + 1,
      });
    if (!(game && winner))
      say("target", game ? "nextGame" : "target", { points: lookUp.stride - 1 });
    if (canScore) return;
    const style = { dateStyle: "medium", timeStyle: "short" };
    const time = new Date(table.heardAt).toLocaleString(lang === "en" ? "en-GB" : lang, style);
    say("as-of", "asOf", { time });
  }

  function drawDealInHand() {
    const { dealer, trump } = asking ? last : table;
    const tricks = Math.max(last?.tricks, words.took.length - 1 - last?.tricks);
    const [shuffler, cutter, leader] = lookUp.duties[table.dealer].map((seat) => nameAt(seat));
    if (asking)
      say("prompt", "tapped", { number: last.number, tricks, points: lookUp.trickPoints[tricks] });
    else say("prompt", "prompt", { number: (last?.number ?? 0) + 1 });
    say("dealer", asking ? "dealt" : "deals", { name: nameAt(dealer) });
    say("duties", "duties", { shuffler, cutter, leader, dealer: nameAt(table.dealer) });
    text.trump = words.signs[trump];
    for (const seat of lookUp.seats) text[seat] = nameAt(seat);
  }

  function said(line) {
    const { odd, honours, outcomes, reached } = line;
    if (odd || line.misdeal) return odd?.said ?? [describe(line)];
    const held =
      reached !== outcomes[0] ? "heldFor" : lookUp.games[reached] ? "heldTooLate" : "heldBarred";
    const none =
      table.withHonours && (couldCount(line) ? !line.open && words.noHonours : words.notAsked);
    return [words.tookFor[line.tricks], honours ? words[held][honours] : none];
  }

  // A step that this phone has taken back remembers the table as it was with the step.
  function takenBack({ kind, other }) {
    const line = lastOf(other.lines);
    if (kind === "deal") return describe(line);
    if (kind === "honours") return describe({ honours: line.honours ?? "none" });
    return (kind === "trump" && words.trumps[other.trump]) || `${words.kinds[kind]}.`;
  }

  function drawLastDeal() {
    const [undo, redo] = [lastOf(table.done), lastOf(table.undone)];
    const number = last?.number ?? 0;
    if (redo?.kind) say("news", "tookBack", { what: sentence(takenBack(redo)) });
    else if (redo || !undo?.kind) text.news = table.news;
    const noted = table.noted && fill(words.noted, { what: words.held[table.noted] });
    const begin = !last && !text.news && canScore && inPlay && words.begin;
    text.said = sentence([...(last ? said(last) : []), noted, begin].filter(Boolean).join("\n"));
    const says = { number, age: last?.at && age(now - last.at) };
    if (last) say("heading", !number ? "soFar" : last.at ? "dealAged" : "deal", says);
    say("ask", now - last?.at > lookUp.aDealTakes ? "askLate" : "ask", says);
    say("honours-in", "honoursIn", says);
    text.undo = undo && (undo.name ?? fill(words.kinds[undo.kind], { number }));
    text.redo = redo && (redo.name ?? fill(words.kinds[redo.kind], { number: number + 1 }));
  }

  function drawResult() {
    const totals = totalsOf(
      [{ ...table, winner, value }, ...table.earlier].filter(({ day }) => day === table.today),
    );
    const listed = totals.map(([id, points]) => [name(id), signed(points)]);
    const leaders = listed.filter((total) => total[1] === listed[0][1]).map(([who]) => who);
    if (listed.length) {
      say("tonight", isIdle ? "lastTime" : "tonight");
      text.totals = listed.map((total) => total.join("\u00a0")).join(" · ");
      say("leader", !totals[0][1] ? "level" : leaders[1] ? "winEvening" : "winsEvening", {
        name: leaders.join(" & "),
      });
    }
    if (isResting && listed.length) {
      Object.assign(text, { winners: text.leader, value: listed[0][1], unit: words.points });
      drawing.receipt = listed;
    } else if (winner) {
      say("winners", "rubberWon", { side: sides[winner] });
      say("unit", value === 1 ? "oneEach" : "each");
      text.value = signed(value);
      drawing.receipt = score.games.map((game) => [
        fill(game.winner === winner ? game.won : game.lost, game),
        signed(score.worth(game)),
      ]);
      if (lookUp.bonus) drawing.receipt.push([words.bonus, signed(lookUp.bonus)]);
    }
    if (isResting && last)
      say("outcome", winner ? "rubberWon" : "unfinished", { side: sides[winner] });
  }

  function drawWhatNext() {
    const next = (drawing.next = suggest(table, isIdle));
    const [one, other] = table.seats.filter((id, seat) => id !== next.seats[seat]).map(name);
    const [coming, going] = [next.coming, next.going].map((ids) => ids.map(name).join(", "));
    const stays = next.main === "same";
    const dealer = stays ? nameAt(table.dealer) : nameAt(next.dealer, next.seats);
    say("main", isIdle ? "newEvening" : stays ? "nextSame" : coming ? "inAndOut" : "nextNew", {
      coming,
      going,
    });
    say("main-hint", stays ? "stay" : coming ? "against" : "swap", {
      ...sidesOf(next.seats),
      one,
      other,
      name: dealer,
    });
    say("other", stays ? "new" : "same");
    if (next.byCut) say("cut", "byCut");
  }

  drawBoard();
  drawDealInHand();
  drawLastDeal();
  drawResult();
  if (canScore && !inPlay) drawWhatNext();
  const hasResult = drawing.receipt.length;
  const asksDealer = inHand && table.isFirst && !last;
  Object.assign(parts, {
    board: !(hasResult && canScore),
    won: hasResult,
    keys: inPlay,
    result: !inPlay,
    told: !isResting,
    asking,
    "in-hand": inHand,
    calls: canScore && (parts["call-ns"] || parts["call-ew"]),
    "first-dealer": asksDealer,
    "other-dealer": inHand && !asksDealer,
    "change-honours": table.withHonours && last?.tricks >= 0 && !asking,
    "long-names": SIDES.some((side) => [...sides[side]].length > LONG_NAMES),
    without: asking && table.mayDropHonours && !table.hasAnswered && !text.redo,
    undo: text.undo,
    redo: text.redo,
    "no-deals": !last,
    "may-leave": inPlay && last,
    "may-finish": inPlay && (last || !table.isFirst),
    back: table.previous && !last,
    move: lines.some((line) => line.reached === null),
    finish: winner && !isResting,
    "play-on": isResting && !winner,
    evening: isResting && winner,
  });
  return drawing;
}
