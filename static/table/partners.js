// Choosing the next rubber's players and partners. It needs no connection.
//
// `view.choice` is what has been answered so far: who is `here`, and who is `out` of this rubber.
// `view.choose` replaces it, and with nothing leaves the choosing.
import { actionButton, tapButton } from "./buttons.js";
import { h } from "./paint.js";
import { eveningAt } from "./predict.js";
import { lookUp, suggest } from "./score.js";
import { dayName, locale, words } from "./words.js";

const SEATS = lookUp.seats.length;

// A button that starts a rubber with these seats. `next` is the suggestion, which names the dealer.
export function starter({ table, choice }, next, seats, attributes, ...label) {
  const isSame = seats.join() === table.seats.join();
  const place = lookUp.seats.indexOf(next.dealer);
  const dealer = lookUp.seats[seats.indexOf(next.seats[place])] ?? next.dealer;
  const fields = isSame ? {} : { dealer };
  if (!isSame) lookUp.seats.forEach((seat, index) => (fields[seat] = seats[index]));
  if (choice?.here) fields.present = choice.here.join(" ");
  const marks = { ...attributes, "data-fields": JSON.stringify(fields) };
  return tapButton("next", isSame ? "same" : "new", marks, ...label);
}

function whoIsHere({ table, nameOf, choose }, here) {
  const byName = (ids) =>
    ids.map(Number).sort((a, b) => nameOf(a).localeCompare(nameOf(b), locale));
  const all = [table.names, table.absent].flatMap((names) => byName(Object.keys(names)));
  const toggle = (id) => (here.includes(id) ? here.filter((each) => each !== id) : [...here, id]);
  const fits = here.length >= SEATS && here.length <= lookUp.tableHolds;
  const buttons = all.map((id) => {
    const marks = { "aria-pressed": `${here.includes(id)}` };
    return actionButton("", () => choose({ here: toggle(id), isTicking: true }), marks, nameOf(id));
  });
  const goOn = () => choose({ here, out: [] });
  return [
    words.whoIsHere,
    h("div.players", null, buttons),
    actionButton(
      ".primary",
      goOn,
      { disabled: !fits && "" },
      fits ? words.continue : words.fourToSix,
    ),
  ];
}

function whoSitsOut({ nameOf, choose }, here, out, playing) {
  const button = (id) =>
    actionButton("", () => choose({ here, out: [...out, id] }), null, nameOf(id));
  return [words.whoSitsOut, h("div.players", null, playing.map(button))];
}

function whoPartners(view, next, playing) {
  const { table, nameOf, say } = view;
  // Those who stay keep their seats, as far as the pairing lets them.
  const coming = playing.filter((id) => !table.seats.includes(id));
  const sitting = table.seats.map((id) => (playing.includes(id) ? id : coming.shift()));
  const option = (places) => {
    const seats = places.map((place) => sitting[place]);
    const against = h("small", null, say(words.against, { side: view.sidesOf(seats).ew }));
    return starter(view, next, seats, null, nameOf(seats[2]), " ", against);
  };
  const heading = say(words.whoPartners, { name: nameOf(sitting[0]) });
  return [heading, h("div.options", null, lookUp.pairings.map(option))];
}

export function partners(view, ...foot) {
  const { table, choice, choose, say } = view;
  const next = suggest(table);
  const staying = next.going.filter((id) => !table.leaving.includes(id));
  const { here = [...next.seats, ...staying], out = staying, isTicking } = choice ?? {};
  const playing = here.filter((id) => !out.includes(id));
  const isLast = !isTicking && playing.length === SEATS;
  const [heading, ...buttons] = isTicking
    ? whoIsHere(view, here)
    : isLast
      ? whoPartners(view, next, playing)
      : whoSitsOut(view, here, out, playing);
  const day = dayName(eveningAt(table, view.now).today, { weekday: "long" });
  const names = out.map(view.nameOf).join(", ");
  return [
    h("section.banner", null, h("p.date", null, day), h("h2", null, heading)),
    h(
      "div.partners",
      null,
      buttons,
      isLast && names && h("p", null, say(words.out, { names })),
      isLast &&
        actionButton(".quiet", () => choose({ here, isTicking: true }), null, words.otherPlayers),
      choice && h("a.button.quiet", { href: `${view.link}/next` }, words.cut),
      choice && actionButton(".quiet", () => choose(null), null, words.back),
    ),
    !choice && h("div.menu.last-time", null, foot),
  ];
}
