// A rubber's score, and the seats for the next. There is no rule of whist here: every result is
// looked up in tables that the server's engine filled in.
export const lookUp = JSON.parse(document.querySelector("[data-look-up]").textContent);
export const SIDES = ["ns", "ew"];

export const lastOf = (list) => list[list.length - 1];
export const pointsOf = (score) => ({
  ns: Math.floor(score / lookUp.stride),
  ew: score % lookUp.stride,
});

// Each line with its number and what it scored, and the games and the winner that they give.
export function scoreRubber(played) {
  const games = [];
  const won = { ns: 0, ew: 0 };
  let [score, number, winner] = [0, 0, null];
  const lines = played.map((line) => {
    const { odd, tricks, honours = null } = line;
    const isPaper = odd?.facts.kind === "opening";
    const kinds = lookUp.honours.length;
    // The score after these tricks, for each kind of honours in turn.
    const outcomes = lookUp.outcomes[score].slice(tricks * kinds, (tricks + 1) * kinds);
    const plain = line.misdeal ? score : outcomes[lookUp.honours.indexOf(honours)];
    const reached = odd ? odd.reached : plain;
    const ended = (odd?.games ?? [reached])
      .filter((each) => lookUp.games[each])
      .map((each) => {
        const game = { ...lookUp.games[each], score: each, number: games.length + 1 };
        games.push(game);
        if (++won[game.winner] === lookUp.gamesToWin) winner = game.winner;
        return game;
      });
    score = ended.length && !isPaper ? 0 : (reached ?? 0);
    return { ...line, number: isPaper ? 0 : ++number, outcomes, reached, ended };
  });
  const worth = (game) => (game.winner === winner ? game.value : -game.value);
  const value = games.reduce((sum, game) => sum + worth(game), lookUp.bonus);
  return { lines, games, won, winner, value, worth, score: winner ? lastOf(games).score : score };
}

const pairsOf = (seats) =>
  [0, 1].map((i) => [seats[i], seats[i + 2]].sort((a, b) => a - b).join(" "));
const timesPartnered = (seats, rubbers) =>
  rubbers.flatMap((each) => pairsOf(each.seats)).filter((pair) => pairsOf(seats).includes(pair))
    .length;

// Those who have played longest go out, and the pairing that has played least comes next.
export function suggest(table, isIdle) {
  const all = [table, ...table.earlier];
  const tonight = all.filter(({ day }) => day === table.day);
  const coming = isIdle ? [] : table.waiting.slice(0, 2);
  const run = (player) =>
    [...tonight, { seats: [] }].findIndex(({ seats }) => !seats.includes(player));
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
    coming,
    going,
    dealer: lookUp.seats[seats.indexOf(sitting[lookUp.seats.indexOf(table.dealer)])],
    byCut: going.length && run(lastOf(going)) === run(longest[going.length]),
    main: kept && !coming.length ? "same" : "new",
  };
}
