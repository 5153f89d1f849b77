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
  const [lines, done, undone] = [state.lines, state.done, state.undone].map((list) => [...list]);
  const rubber = { ...state, lines, done, undone };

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

  // Each kind of step sets one thing, and returns the step that would set it back.
  const steps = {
    trump: ({ was }) => swap("trump", was),
    noted_honours: ({ was }) => swap("noted", was),
    honours({ was }) {
      const line = lines.pop();
      put({ ...line, honours: was ?? null });
      return { was: line.honours };
    },
    deal({ was, line }) {
      const { noted } = rubber;
      if (line) return play(line) ?? { was: noted };
      const last = lines.pop();
      Object.assign(rubber, { dealer: last.dealer, trump: last.trump, noted: was ?? null });
      return { line: last };
    },
  };

  function swap(name, value) {
    const was = rubber[name];
    rubber[name] = value || null;
    return { was };
  }

  const take = (step, tap) => ({ ...steps[step.kind](step), kind: step.kind, id: tap.write });

  function stepFor(tap) {
    if ("trump" in tap) return { kind: "trump", was: tap.trump };
    if ("honours" in tap)
      return { kind: tap.answer === "next" ? "noted_honours" : "honours", was: tap.honours };
    if (!("tricks" in tap) || winnerOf(lines.at(-1)?.after ?? START, lookUp)) return;
    const { dealer, trump, noted: honours } = rubber;
    const number = (lines.at(-1)?.number ?? 0) + 1;
    const line = { id: tap.write, number, dealer, trump, honours, at: tap.at, isNew: true };
    return { kind: "deal", line: { ...line, tricks: +tap.tricks } };
  }

  // The server may have stored a tap already, and only its answer was lost.
  const stored = [...state.removed, ...[...lines, ...done, ...undone].map(({ id }) => id)];
  for (const tap of taps) {
    // A tap made on another score than this one is left for the server to ask about.
    if (tap.rubber !== state.rubber || tap.seen !== (lines.at(-1)?.id ?? "")) continue;
    if (stored.includes(tap.write) || ![undefined, "another", "last", "next"].includes(tap.answer))
      continue;
    const [from, to] = "undo" in tap ? [done, undone] : [undone, done];
    const step = stepFor(tap);
    if (step) {
      done.push(take(step, tap));
      undone.length = 0;
    } else if (from.at(-1)?.kind && from.at(-1).id === (tap.undo ?? tap.revert)) {
      to.push(take(from.pop(), tap));
    }
  }
  return { ...rubber, ...(lines.at(-1)?.after ?? START) };
}
