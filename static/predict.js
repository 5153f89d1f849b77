// The rubber as it will be when the waiting taps are stored. There is no rule of whist here:
// every result is looked up in tables that the server's engine filled in.
const START = { score: 0, games: { ns: 0, ew: 0 } };

export const before = (lines, line) => lines[lines.indexOf(line) - 1]?.after ?? START;

export const winnerOf = ({ games }, lookUp) => lookUp.rubberWinner[games.ns][games.ew];

export function pointsOf(score, { stride }) {
  return { ns: Math.floor(score / stride), ew: score % stride };
}

// The game's score after a line, for each kind of honours in turn.
export function outcomes(lines, line, lookUp) {
  const kinds = lookUp.honours.length;
  const all = lookUp.outcomes[before(lines, line).score];
  return line.outcomes ?? all.slice(line.tricks * kinds, (line.tricks + 1) * kinds);
}

export function predict(state, taps, lookUp) {
  const rubber = { ...state, lines: [...state.lines], undone: [] };
  const { lines } = rubber;

  function put(line) {
    const start = lines.at(-1)?.after ?? START;
    const placed = { ...line, waiting: true };
    lines.push(placed);
    if (!("tricks" in line)) return;
    placed.reached = outcomes(lines, placed, lookUp)[lookUp.honours.indexOf(line.honours)];
    const winner = lookUp.gameWinner[placed.reached];
    placed.after = winner
      ? { score: 0, games: { ...start.games, [winner]: start.games[winner] + 1 } }
      : { ...start, score: placed.reached ?? start.score };
  }

  function play(line) {
    put(line);
    Object.assign(rubber, {
      dealer: line.next ?? lookUp.nextDealer[line.dealer],
      trump: null,
      noted: null,
    });
  }

  const setHonours = (honours) => put({ ...lines.pop(), honours });

  function deal(tap) {
    // The server may have stored it already, and only its answer was lost.
    const known = state.removed.includes(tap.write) || lines.some(({ id }) => id === tap.write);
    if (known || winnerOf(lines.at(-1)?.after ?? START, lookUp)) return;
    const { dealer, trump, noted } = rubber;
    const number = (lines.at(-1)?.number ?? 0) + 1;
    play({
      id: tap.write,
      number,
      dealer,
      trump,
      tricks: +tap.tricks,
      honours: noted,
      at: tap.at,
      isNew: true,
    });
  }

  function undo(tap, last) {
    if (tap.undo === "noted_honours") return (rubber.noted = null);
    rubber.undone.push({ write: tap.write, what: tap.undo, line: last });
    if (tap.undo === "honours") return setHonours(null);
    Object.assign(rubber, { dealer: last.dealer, trump: last.trump });
    lines.pop();
  }

  function redo(tap) {
    if (rubber.undone.at(-1)?.write !== tap.revert) return;
    const { what, line } = rubber.undone.pop();
    if (what === "honours") return setHonours(line.honours);
    play(line);
  }

  for (const tap of taps) {
    const last = lines.at(-1);
    // A tap made on another score than this one is left for the server to ask about.
    if (tap.rubber !== state.rubber || tap.seen !== (last?.id ?? "")) continue;
    if (tap.answer === "same" || tap.answer === "instead") continue;
    if ("tricks" in tap || "honours" in tap) rubber.undone = [];
    if ("tricks" in tap) deal(tap);
    else if (tap.answer === "next") rubber.noted = tap.honours;
    else if ("honours" in tap) setHonours(tap.honours);
    else if ("undo" in tap) undo(tap, last);
    else if ("revert" in tap) redo(tap);
    else if ("trump" in tap) rubber.trump = tap.trump || null;
  }
  return { ...rubber, ...(lines.at(-1)?.after ?? START) };
}
