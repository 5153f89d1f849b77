// The table as it will be when the waiting taps are stored.
import { A_DAY } from "../web/outbox.js";
import { lastOf, lookUp, scoreRubber } from "./score.js";

const { words } = lookUp;

// The deal's row in the ledger no longer holds, unless the script cannot make another.
function withHonours({ lines }, honours) {
  const last = lastOf(lines);
  const answer = { honours: (honours !== "none" && honours) || null, open: !honours };
  return { lines: [...lines.slice(0, -1), { ...last, ...answer, row: last.odd && last.row }] };
}

function called(table, call) {
  const reached = { ...scoreRubber(table.lines).score, [call.slice(0, 2)]: lookUp.target };
  const steps = [words.calledFor[call]];
  const facts = { kind: "call", honours: call };
  return { facts, dealt: 1, reached, games: [reached], what: words.called[call], steps };
}

function deal(table, { write, at, tricks, misdeal, call, "saw-bid": bid }, today) {
  const { dealer, trump, noted, lines } = table;
  const contract = lookUp.bids?.[bid || table.bid]?.contract;
  const played = tricks ? { tricks: +tricks, contract, honours: noted, open: !noted } : {};
  const line = {
    id: write,
    at,
    dealer,
    trump,
    misdeal,
    odd: call && called(table, call),
    ...played,
  };
  return {
    lines: [...lines, line],
    dealer: misdeal === "again" ? dealer : lookUp.passesTo[dealer],
    trump: null,
    noted: null,
    bid: null,
    day: today,
    number: table.day === today ? table.number : numberOn(table.earlier, today),
  };
}

const numberOn = (rubbers, today) => rubbers.filter(({ day }) => day === today).length + 1;

function nextRubber(table, tap, today) {
  const { winner, value } = scoreRubber(table.lines);
  const seats = tap.next === "same" ? table.seats : lookUp.seats.map((seat) => +tap[seat]);
  const { day, lines, dealer } = table;
  const ended = lines.length ? [{ day, seats: table.seats, winner, value, lines, dealer }] : [];
  const earlier = [...ended, ...table.earlier];
  const staying = table.seats.filter((player) => !table.leaving?.includes(player));
  const here = tap.present?.split(" ").map(Number) ?? [...staying, ...table.waiting];
  return {
    began: tap.write,
    started: table.started + 1,
    day: today,
    number: numberOn(earlier, today),
    waiting: here.filter((player) => !seats.includes(player)).sort((a, b) => a - b),
    leaving: [],
    dealer: tap.dealer ?? table.dealer,
    seats,
    earlier,
    lines: [],
    trump: null,
    noted: null,
    bid: null,
  };
}

// What taking back a step that the server has stored does. A waiting step remembers it itself.
function takenBack(table, { kind, was, bid }) {
  if (kind === "honours") return withHonours(table, was);
  if (kind === "finish") return { finished: false };
  if (kind !== "deal") return { [kind]: was || null };
  const { dealer, trump } = lastOf(table.lines);
  return { lines: table.lines.slice(0, -1), dealer, trump, bid, noted: was ?? null };
}

// Six idle hours end an evening, and midnight alone does not.
export function eveningAt({ today, midnight, playedAt }, at) {
  // The last play may lie in the future, if the server's clock was wrong then.
  const goesOn = Math.abs(at - playedAt) <= lookUp.restsAfter || at < midnight;
  const days = goesOn ? 0 : Math.floor((at - midnight) / A_DAY) + 1;
  return { today: today + days, midnight: midnight + days * A_DAY };
}

export function predict(state, taps) {
  const { day, midnight, ...evening } = state.evening;
  const clock = { today: day, midnight, playedAt: state.playedAt };
  const [done, undone] = [[...state.done], [...state.undone]];
  let table = { ...state, ...evening, storedLines: state.lines, began: "", started: 0 };

  // The kind of step that a tap makes, and what it changes.
  function stepFor(tap) {
    if (tap.next === "finish") return ["finish", { finished: true }];
    if (tap.next || tap.tricks || tap.misdeal || tap.call) {
      Object.assign(clock, eveningAt(clock, tap.at), { playedAt: tap.at });
      const [kind, change] = !tap.next
        ? ["deal", deal(table, tap, clock.today)]
        : tap.next === "on"
          ? [table.finished && "play_on"]
          : ["start", nextRubber(table, tap, clock.today)];
      return [kind, { ...change, finished: false }];
    }
    if (tap.honours) return ["honours", withHonours(table, tap.honours)];
    for (const name of ["dealer", "bid"]) if (tap[name]) return [name, { [name]: tap[name] }];
    return "trump" in tap ? ["trump", { trump: tap.trump || null }] : [];
  }

  // The server may have stored a tap already, and only its answer was lost.
  const stored = [...state.lines, ...done, ...undone].map(({ id }) => id);
  for (const tap of taps) {
    // A tap made on another score than this one is left for the server to ask about.
    // Once a start is stored, its rubber is the one on the table, whichever phone's start it was.
    const isHere = taps.some(({ write }) => write === tap.began && write !== state.startedBy)
      ? tap.began === table.began
      : !table.began && (tap.began || tap.rubber === table.rubber);
    if (!isHere || tap.seen !== (lastOf(table.lines)?.id ?? "")) continue;
    const seats = table.seats.join(" ");
    if (stored.includes(tap.write) || (tap["saw-seats"] ?? seats) !== seats) continue;
    if (!tap.next && (tap.tricks || tap.misdeal || tap.call) && scoreRubber(table.lines).isOver)
      continue;
    const [kind, change] = stepFor(tap);
    const [from, to] = tap.undo ? [done, undone] : [undone, done];
    if (kind) {
      done.push({ id: tap.write, kind, other: table });
      undone.length = 0;
      table = { ...table, ...change };
    } else if ((lastOf(from)?.kind || tap.slip) && lastOf(from)?.id === (tap.undo ?? tap.revert)) {
      // A deal that began an evening has no kind, since its Undo does more than can be shown here.
      // The deal that replaces a slip begins that evening again, so then it does not matter.
      const step = { kind: "deal", ...from.pop() };
      to.push({ id: tap.write, kind: step.kind, other: table });
      table = step.other ?? { ...table, ...takenBack(table, step) };
    }
  }
  return { ...table, ...clock, done, undone };
}
