// What the table screen shows: the text in each place, and which of its parts are there.
// table/views/drawing.py does the same on the server, so change the two together.
import { fill } from "../web/fill.js";
import { SIDES, keyedFor, lastOf, lookUp, minus, scoreRubber, suggest } from "./score.js";

const { words } = lookUp;
const { lang } = document.documentElement;
const LONG_NAMES = 21;

const signed = (points) => (points > 0 ? `+${points}` : minus(points));
const pair = (one, other) =>
  one < 0 || other < 0
    ? fill(words.negative, { one: minus(one), other: minus(other) })
    : `${one}–${other}`;
// A sentence about a game. It may have a form of its own for the game's value.
const about = (key, game, more) =>
  fill(words[key + game.value] ?? words[key], {
    ...game,
    score: pair(game.high, game.low),
    ...more,
  });

function age(elapsed) {
  const minutes = Math.floor(elapsed / 60_000);
  if (minutes < 1) return words.justNow;
  const [length, unit] =
    minutes < 60 ? [1, "minute"] : minutes < 1440 ? [60, "hour"] : [1440, "day"];
  return new Intl.RelativeTimeFormat(lang).format(-Math.floor(minutes / length), unit);
}

// What happened in a deal or a tap, whatever it scored.
export function describe(line) {
  const { odd, misdeal, honours, call, "saw-bid": bid } = line;
  const { contract } = lookUp.bids?.[bid] ?? line;
  const held = honours === "none" ? words.noHonours : words.held[honours];
  const said = [
    keyedFor({ ...line, contract })[2],
    words.misdeal[misdeal],
    words.called?.[call],
    held,
  ];
  return odd?.what ?? said.filter(Boolean).join(" ");
}

// The server has added up the stored results. Only the rubbers on this phone's table have a value.
function totalsOf(stored, rubbers) {
  const points = new Map(stored);
  for (const { seats, winner, value } of rubbers.filter(({ value }) => Number.isInteger(value)))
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
  const couldCount = (line) => table.withHonours && line.held && !line.idle;
  // Every result, and every way on, waits for the honours.
  const awaits = !!last?.open && couldCount(last);
  const isResting = !awaits && (table.finished || (isIdle && !!last));
  const asking = !!awaits && (canScore || score.isOver);
  const isOver = score.isOver && !awaits;
  const inPlay = !isOver && !isResting;
  const inHand = inPlay && !asking;
  const [text, parts] = [{ ...sides, problem: table.problem }, {}];
  const drawing = { text, parts, lines, receipt: [], last, score, sentence, nameAt };
  drawing.ruled = (game) =>
    game.winner
      ? about("ruled", game, { side: sides[game.winner], value: about("worth", game) })
      : about("drawn", game);
  const say = (place, key, values) => (text[place] = sentence(words[key], values));

  function drawBoard() {
    const game = last?.number && !asking ? lastOf(last.ended) : null;
    const points = score.score;
    drawing.gameWinner = isOver ? winner : game?.winner;
    SIDES.forEach((side, seat) => {
      const says = { side: sides[side], points: points[side], games: score.won[side] };
      text[`${side}1`] = name(table.seats[seat]);
      text[`${side}2`] = name(table.seats[seat + 2]);
      text[`points-${side}`] = minus((game?.score ?? points)[side]);
      for (const label of ["games", "tricks", "honours", "call"])
        say(`${label}-${side}`, `${label}Of`, says);
      const mayCall = inHand && points[side] === lookUp.callAt && score.trump !== "none";
      if (mayCall) say(`warning-${side}`, "mayCall", says);
      else if (inHand && table.withHonours && points[side] === lookUp.barredAt)
        say(`warning-${side}`, "barred", says);
      parts[`call-${side}`] = mayCall;
    });
    if (game && lookUp.gamesToWin > 1) {
      say("place", "gameTo", { number: game.number, side: sides[game.winner] });
      if (!isOver) say("target", "nextGame");
    } else {
      const rubber = isIdle && !last ? 1 : table.number;
      say("place", "place", { rubber, number: score.games.length + 1 });
      say("target", "target", { points: lookUp.target, left: lookUp.deals - score.dealt });
    }
    if (canScore) return;
    const style = { dateStyle: "medium", timeStyle: "short" };
    const time = new Date(table.heardAt).toLocaleString(lang === "en" ? "en-GB" : lang, style);
    say("as-of", "asOf", { time });
  }

  function drawDealInHand() {
    const { dealer } = asking ? last : table;
    const trump = asking ? last.trump : (score.trump ?? table.trump);
    const tricks = Math.max(last?.tricks, 13 - last?.tricks);
    const bid = lookUp.bids?.[table.bid];
    parts.bidding = inHand && lookUp.bids && !bid;
    const [shuffler, cutter, leader] = lookUp.duties[table.dealer].map((seat) => nameAt(seat));
    if (asking) say("prompt", "tapped", { number: last.number, tricks, points: keyedFor(last)[1] });
    else say("prompt", parts.bidding ? "bidPrompt" : "prompt", { number: score.next });
    say("dealer", asking ? "dealt" : "deals", { name: nameAt(dealer) });
    say("duties", "duties", { shuffler, cutter, leader, dealer: nameAt(table.dealer) });
    text.trump = words.signs[trump];
    text.order = words[`order-${trump}`];
    parts[`order-${trump}`] = inPlay && text.order;
    if (bid)
      say("contract", bid.contract === "low" ? "low" : "high", {
        name: nameAt(table.bid),
        leader: nameAt(bid.leads[dealer]),
      });
    for (const seat of lookUp.seats) text[seat] = nameAt(seat);
  }

  function said(line) {
    const { odd, honours, held } = line;
    if (odd || line.misdeal) return odd?.said ?? [describe(line)];
    const notAsked = held === "heldVoid" ? words.noTrumps : words.notAsked;
    const none = table.withHonours && (couldCount(line) ? !line.open && words.noHonours : notAsked);
    return [keyedFor(line)[3], honours ? words[held][honours] : none];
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
    text.redo = redo && (redo.name ?? fill(words.kinds[redo.kind], { number: score.next }));
  }

  function drawResult() {
    const others = table.others.day === table.today ? table.others : {};
    const totals = totalsOf(
      others.totals,
      [{ ...table, winner, value }, ...table.earlier].filter(({ day }) => day === table.today),
    );
    const listed = totals.map(([id, points]) => [name(id), signed(points)]);
    const leaders = listed.filter((total) => total[1] === listed[0][1]).map(([who]) => who);
    if (listed.length) {
      say("tonight", isIdle ? "lastTime" : "tonight");
      text.totals = listed.map((total) => total.join("\u00a0")).join(" · ");
      const shared = leaders.length === listed.length ? "level" : "winEvening";
      say("leader", leaders[1] ? shared : "winsEvening", { name: leaders.join(" & ") });
      for (const place of others.game ? ["totals", "leader"] : [])
        text[place] = `${others.game}: ${text[place]}`;
    }
    const sayResult = (place) =>
      say(place, winner ? "rubberWon" : "noWinner", { side: sides[winner] });
    if (isResting && listed.length) {
      Object.assign(text, { winners: text.leader, value: listed[0][1], unit: words.points });
      drawing.receipt = listed;
    } else if (isOver) {
      sayResult("winners");
      say("unit", Math.abs(value) === 1 ? "oneEach" : "each");
      text.value = signed(value);
      drawing.receipt = score.games.map((game) => [
        game.winner === winner
          ? about(winner ? "won" : "drawn", game)
          : about("lost", game, { score: pair(game.low, game.high) }),
        signed(score.worth(game)),
      ]);
      if (lookUp.bonus) drawing.receipt.push([words.bonus, signed(lookUp.bonus)]);
    }
    if (isResting && value !== null) sayResult("outcome");
    else if (isResting && last) say("outcome", "unfinished");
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
  const hasEnded = score.isOver || (isIdle && value !== null);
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
    "change-honours": table.withHonours && last?.tricks >= 0 && last.trump !== "none" && !asking,
    "long-names": SIDES.some((side) => [...sides[side]].length > LONG_NAMES),
    without: asking && table.mayDropHonours && !table.hasAnswered && !text.redo,
    undo: text.undo,
    redo: text.redo,
    "no-deals": !last,
    answered: !asking,
    "may-leave": inHand && last,
    "may-finish": inHand && (last || !table.isFirst),
    back: table.previous && !last,
    move: lines.some((line) => line.reached === null),
    finish: isOver && !isResting,
    "play-on": isResting && !hasEnded,
    evening: isResting && hasEnded,
  });
  return drawing;
}
