// A rubber's score, and the seats for the next. The server's engine has filled in what each tap is
// worth and where the limits lie, so this only adds up.
export const lookUp = JSON.parse(document.querySelector("[data-look-up]").textContent);
export const SIDES = ["ns", "ew"];

export const lastOf = (list) => list[list.length - 1];
export const keyedFor = ({ contract = "", tricks }) => lookUp.keyed[contract]?.[tricks] ?? [];
const LOVE_ALL = { ns: 0, ew: 0 };
const { target, most = Infinity, barredAt, deals, order, values } = lookUp;
const isGame = ({ ns, ew }) => ns >= target || ew >= target;
const add = (score, side, points) => ({ ...score, [side]: Math.min(score[side] + points, most) });

// The score after a tapped deal, the name of the sentences that say what its honours did, and
// whether honours would be idle for both sides.
export function count(before, line, isVoid) {
  const score = add(before, ...keyedFor(line));
  const side = line.honours?.slice(0, 2);
  const idle = isVoid || isGame(score);
  const barred = before[side] === barredAt && "heldBarred";
  const held = isVoid ? "heldVoid" : idle ? "heldTooLate" : barred || "heldFor";
  const scores = side && held === "heldFor";
  return { reached: scores ? add(score, side, lookUp.honours[line.honours]) : score, held, idle };
}

function ruleOff(score, number) {
  const [low, high] = [score.ns, score.ew].sort((a, b) => a - b);
  const winner = high > low ? SIDES[+(score.ew === high)] : null;
  return { score, number, winner, low, high, value: values?.[low] ?? high - low };
}

// Each line with its number and what it scored, and the games and the winner that they give.
export function scoreRubber(played) {
  const games = [];
  const won = { ns: 0, ew: 0 };
  let [score, number, dealt, isOver] = [LOVE_ALL, 0, 0, false];
  const trumpNow = () => order?.[dealt % order.length];
  const lines = played.map((line) => {
    const [{ odd, misdeal }, before] = [line, score];
    const isPaper = odd?.facts.kind === "opening";
    const counted =
      odd ?? (misdeal ? { reached: score } : count(score, line, trumpNow() === "none"));
    const { reached } = counted;
    const trump = order ? reached && !misdeal && !isPaper && trumpNow() : line.trump;
    if (reached) dealt += odd?.dealt ?? +!misdeal;
    const ended = (odd?.games ?? (isGame(reached) || dealt === deals ? [reached] : [])).map(
      (each) => {
        const game = ruleOff(each, games.length + 1);
        games.push(game);
        isOver = !game.winner || ++won[game.winner] === lookUp.gamesToWin;
        return game;
      },
    );
    score = ended.length && !isPaper ? LOVE_ALL : (reached ?? score);
    // A misdeal has the number of the deal that is then dealt again.
    const own = isPaper ? 0 : number + 1;
    number += odd?.dealt ?? +!misdeal;
    return { ...line, ...counted, before, number: own, trump, ended };
  });
  // A game that goes on until the table stops counts as it stands.
  const stands = !target && !deals && (dealt || score.ns || score.ew);
  const last = stands ? ruleOff(score, 1) : isOver && lastOf(games);
  const winner = last ? last.winner : null;
  const worth = (game) => (game.winner === winner ? game.value : -game.value);
  const sum = (total, game) => total + worth(game);
  const value = last ? (stands ? [last] : games).reduce(sum, lookUp.bonus ?? 0) : null;
  const trump = trumpNow();
  return {
    lines,
    games,
    won,
    winner,
    value,
    isOver,
    dealt,
    next: number + 1,
    trump,
    score: last?.score ?? score,
  };
}

const pairsOf = (seats) =>
  [0, 1].map((i) => [seats[i], seats[i + 2]].sort((a, b) => a - b).join(" "));
const timesPartnered = (seats, rubbers) =>
  rubbers.flatMap((each) => pairsOf(each.seats)).filter((pair) => pairsOf(seats).includes(pair))
    .length;

// Those who are leaving or have played longest go out. The pairing that has played least is next.
export function suggest(table) {
  const all = [table, ...table.earlier];
  const tonight = all.filter(({ day }) => day === table.day);
  const coming = table.waiting.slice(0, 2);
  const run = (player) =>
    table.leaving.includes(player)
      ? tonight.length + 1
      : [...tonight, { seats: [] }].findIndex(({ seats }) => !seats.includes(player));
  const cut = table.cuts[table.started % table.cuts.length] ?? [0, 1, 2, 3];
  const longest = cut.map((seat) => table.seats[seat]).sort((a, b) => run(b) - run(a));
  const going = longest.slice(0, coming.length);
  const sitting = table.seats.map((player) => coming[going.indexOf(player)] ?? player);
  const lately = (seats) =>
    pairsOf(seats).reduce(
      (sum, pair) => sum + (table.partnered[pair] ?? 0),
      timesPartnered(seats, all),
    );
  const [seats] = lookUp.pairings
    .slice(coming.length ? 0 : 1)
    .map((places) => places.map((place) => sitting[place]))
    .sort(
      (a, b) => timesPartnered(a, tonight) - timesPartnered(b, tonight) || lately(a) - lately(b),
    );
  const followed = all.findIndex(({ day }, index) => day === all[index + 1]?.day);
  const kept =
    followed < 0
      ? table.keptPartners
      : timesPartnered(all[followed].seats, [all[followed + 1]]) === 2;
  return {
    seats,
    going,
    dealer: lookUp.seats[seats.indexOf(sitting[lookUp.seats.indexOf(table.dealer)])],
    byCut: going.length > 0 && run(lastOf(going)) === run(longest[going.length]),
    main: kept && !coming.length ? "same" : "new",
  };
}
