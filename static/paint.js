// Write a predicted rubber into a copy of the server's last screen.
import { before, outcomes, pointsOf, winnerOf } from "./predict.js";

const SIDES = ["ns", "ew"];

export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function heading(line, age, { words }) {
  if (!line?.number) return line ? words.soFar : words.newRubber;
  if (!line.at) return fill(words.deal, line);
  const minutes = Math.floor(age / 60_000);
  const [count, unit] =
    minutes < 60
      ? [minutes, "minute"]
      : minutes < 1440
        ? [minutes / 60, "hour"]
        : [minutes / 1440, "day"];
  const ago = () =>
    new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.floor(count), unit);
  const since = minutes < 1 ? words.justNow : ago();
  return fill(words.dealAged, { number: line.number, age: since });
}

export function describeTap(tap, { sides }, { words }) {
  const sentence = "tricks" in tap ? words.tookPlainly[tap.tricks] : words.held[tap.honours];
  return sentence && fill(sentence, sides);
}

export function paint(screen, rubber, lookUp) {
  const { words } = lookUp;
  const { lines, sides, noted } = rubber;
  const last = lines.at(-1);
  const next = (last?.number ?? 0) + 1;
  const winner = winnerOf(rubber, lookUp);
  const points = pointsOf(rubber.score, lookUp);
  const find = (selector) => screen.querySelector(selector);
  const say = (name, text) => find(`[data-show="${name}"]`)?.replaceChildren(text || "");

  function part(name, shown) {
    const place = find(`[data-part="${name}"]`);
    if (!place?.content) return place?.toggleAttribute("hidden", !shown);
    if (!shown) return;
    const box = document.createElement("div");
    box.append(place.content);
    place.replaceWith(box);
  }

  function counts(honours) {
    if (noted) return lookUp.honoursCount[points[honours.slice(0, 2)]];
    const scores = outcomes(lines, last, lookUp);
    return scores[lookUp.honours.indexOf(honours)] !== scores[0];
  }

  function saidOfHonours(line) {
    const scores = outcomes(lines, line, lookUp);
    if (scores[lookUp.honours.indexOf(line.honours)] !== scores[0]) return words.held[line.honours];
    if (line.said) return words.notCounted;
    return (lookUp.gameWinner[scores[0]] ? words.tooLate : words.barred)[line.honours];
  }

  function said(line) {
    const tricks = line.said ?? fill(words.took[line.tricks], sides);
    return line.honours ? `${tricks}\n${fill(saidOfHonours(line), sides)}` : tricks;
  }

  function gameWon(line) {
    const { games } = before(lines, line);
    const sentence = words.gameWon[line.reached];
    return sentence && fill(sentence, { ...sides, number: games.ns + games.ew + 1 });
  }

  function paintBoard() {
    screen.classList.toggle("over", !!winner);
    find(".won").hidden = !winner;
    say("winners", winner && fill(words.rubberWon, { side: sides[winner] }));
    for (const side of SIDES) {
      const games = rubber.games[side];
      say(`points-${side}`, `${points[side]}`);
      say(`warning-${side}`, words.warnings[points[side]]);
      find(`.${side} .pips`)?.setAttribute("data-games", games);
      find(`.${side} .pips`)?.setAttribute("aria-label", fill(words.gamesWon, { games }));
    }
    say("prompt", fill(words.prompt, { number: next }));
    say("dealer", fill(words.deals, { name: rubber.names[rubber.dealer] }));
    say("duties", !winner && fill(words.duties[rubber.dealer], rubber.names));
    say("trump", find(`[data-suit="${rubber.trump}"] .suit`)?.cloneNode(true));
    for (const button of screen.querySelectorAll("[data-suit]")) {
      const chosen = button.dataset.suit === rubber.trump;
      button.setAttribute("aria-pressed", chosen);
      button.value = chosen ? "" : button.dataset.suit;
    }
  }

  function paintReversal(name, step, number) {
    part(name, step);
    if (!step) return;
    say(name, step.name ?? fill(words.kinds[step.kind], { number }));
    find(`[aria-describedby=${name}]`).value = step.id;
  }

  function takenBack({ kind, was, line }) {
    if (line) return line.said ?? describeTap(line, rubber, lookUp);
    const sentence = (kind === "trump" ? words.trumps : words.held)[was];
    return sentence ? fill(sentence, sides) : `${words.kinds[kind]}.`;
  }

  function paintLastDeal() {
    const undone = rubber.undone.at(-1);
    // An Undo that the server has stored keeps the server's words.
    if (!undone?.name) say("news", undone && fill(words.tookBack, { what: takenBack(undone) }));
    say("game", last && !undone && gameWon(last));
    say("said", last && said(last));
    paintReversal("undo", rubber.done.at(-1), last?.number);
    paintReversal("redo", undone, next);
  }

  function paintHonours() {
    const open = last && "tricks" in last;
    part("honours", open);
    if (!open || !find(".honours")) return;
    const held = noted ?? last.honours;
    const title = noted ? words.honoursNoted : held ? words.honoursIn : words.anyHonours;
    say("honours", fill(title, { number: noted ? next : last.number }));
    find(".second h2").classList.toggle("noted", !!noted);
    for (const button of screen.querySelectorAll("[name=honours]")) {
      const [worth, none] = button.querySelectorAll("small");
      button.setAttribute("aria-pressed", button.value === held);
      worth.hidden = !(none.hidden = counts(button.value));
    }
  }

  function paintLines() {
    const table = find(".lines table");
    const stored = lines.filter((line) => !line.waiting).length;
    for (const body of [...table.tBodies].slice(stored)) body.remove();
    table.parentNode.hidden = !last;
    for (const line of lines.filter((each) => each.waiting)) {
      const { ns, ew } = pointsOf(line.reached ?? line.after.score, lookUp);
      const row = table.createTBody().insertRow();
      const dealer = rubber.names[line.dealer];
      row.className = "waiting";
      for (const text of [
        line.number,
        dealer,
        words.tricks[line.tricks],
        words.cards[line.honours],
        ns,
        ew,
      ]) {
        row.insertCell().textContent = text ?? "";
      }
    }
  }

  for (const stale of screen.querySelectorAll("[data-from-server]")) stale.hidden = true;
  part("keys", !winner);
  paintBoard();
  paintLastDeal();
  paintHonours();
  paintLines();
  screen.normalize();
}
