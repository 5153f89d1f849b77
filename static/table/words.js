// Numbers, times and deals in words. The sentences themselves come from the server.
import { fill } from "../web/fill.js";
import { A_DAY } from "../web/outbox.js";
import { keyedFor, lookUp } from "./score.js";

export const { words } = lookUp;
const { lang } = document.documentElement;
export const locale = lang === "en" ? "en-GB" : lang;

// The server counts days from the year 1.
const DAY_OF_EPOCH = 719_163;
const toDate = (day) => new Date((day - DAY_OF_EPOCH) * A_DAY);
export const dateOf = (day) => toDate(day).toISOString().slice(0, 10);
export const dayName = (day, more) =>
  toDate(day).toLocaleDateString(locale, {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
    ...more,
  });

// Making a formatter takes longer than drawing the screen, so it is not left to a tap.
const [lists, ages] = [new Intl.ListFormat(locale), new Intl.RelativeTimeFormat(lang)];

export const listed = (names) => lists.format(names);
export const minus = (points) => `${points}`.replace("-", "−");
export const signed = (points) => (points > 0 ? `+${points}` : minus(points));
export const pair = (high, low) =>
  low < 0 ? fill(words.negative, { one: minus(high), other: minus(low) }) : `${high}–${low}`;

export function age(elapsed) {
  const minutes = Math.floor(elapsed / 60_000);
  if (minutes < 1) return words.justNow;
  const [length, unit] =
    minutes < 60 ? [1, "minute"] : minutes < 1440 ? [60, "hour"] : [1440, "day"];
  return ages.format(-Math.floor(minutes / length), unit);
}

// What happened in a deal or a tap, whatever it scored.
export function describe(line) {
  const { odd, misdeal, honours, call, "saw-bid": bid } = line;
  const { contract } = lookUp.bids?.[bid] ?? line;
  const said = [
    keyedFor({ ...line, contract })[2],
    words.misdeal[misdeal],
    words.called?.[call],
    words.held[honours],
  ];
  return odd?.what ?? said.filter(Boolean).join(" ");
}

// How a tapped deal is counted. Each step is a sentence, and then each pair's marks in the ledger.
export const stepsOf = (line) =>
  line.odd?.steps ?? [keyedFor(line)[3], words[line.held]?.[line.honours]].filter(Boolean);
