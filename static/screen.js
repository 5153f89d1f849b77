// The table screen: the server's last word, with the waiting taps played on top of it.
import { morph } from "./morph.js";
import { heading, paint } from "./paint.js";
import { predict } from "./predict.js";
import { applyHolds } from "./steady.js";
import { store } from "./store.js";

export function tableScreen(main, queue, lookUp) {
  const kept = store(`scorepad-screen-${main.dataset.store}`);
  const spoken = document.querySelector("[data-spoken]");
  const { lang } = document.documentElement;
  let base, state, rubber, clockAhead, lastSpoken;

  function parse(html) {
    const box = document.createElement("template");
    box.innerHTML = html;
    const screen = box.content.querySelector(".table");
    return [screen, JSON.parse(screen.querySelector("[data-state]").textContent)];
  }

  // The age of a deal goes by the server's clock, since the phone's may be wrong.
  const now = () => Date.now() - clockAhead;
  const age = (line) => (line.isNew ? Date.now() : now()) - line.at;

  function speak() {
    const text = (selector) => main.querySelector(selector).textContent;
    const score = ["ns", "ew"].map((side) => `${rubber.sides[side]} ${text(`.${side} .points`)}`);
    const told = ["winners", "news", "game", "said"].map((name) => text(`[data-show=${name}]`));
    const gist = JSON.stringify([
      rubber.score,
      rubber.games,
      rubber.lines.length,
      rubber.lines.at(-1)?.honours,
    ]);
    if (lastSpoken && gist !== lastSpoken)
      spoken.textContent = `${score.join(", ")}. ${told.join(" ")}`;
    lastSpoken = gist;
  }

  function tick() {
    const last = rubber.lines.at(-1);
    const place = main.querySelector("[data-show=heading]");
    const text = heading(last, last && age(last), lookUp);
    if (place.textContent !== text) place.textContent = text;
  }

  function draw() {
    const screen = document.importNode(base, true);
    const taps = queue.all();
    rubber = predict(state, taps, lookUp);
    if (taps.length) paint(screen, rubber, lookUp);
    morph(main.querySelector(".table"), screen);
    tick();
    speak();
    applyHolds();
  }

  function take(html, ahead) {
    [base, state] = parse(html);
    clockAhead = ahead ?? Date.now() - state.now;
    kept.set({ html, now: state.now, revision: state.revision, rules: state.rules, clockAhead, lang });
    // Other rules need other tables.
    if (state.rules !== lookUp.rules && ahead === undefined) location.reload();
    draw();
  }

  // A page from the browser's cache may be older than the last screen that this phone was sent.
  const [, loaded] = parse(main.innerHTML);
  const saved = kept.get();
  const isNewer =
    saved?.lang === lang && saved.rules === loaded.rules && saved.now >= loaded.now && +saved.revision >= +loaded.revision;
  take(isNewer ? saved.html : main.innerHTML, isNewer ? saved.clockAhead : undefined);
  setInterval(tick, 5000);

  return {
    take,
    draw,
    age,
    rubber: () => rubber,
    isStale: (revision) =>
      revision !== state.revision || (state.now <= state.restsAt && now() > state.restsAt + 1000),
  };
}
