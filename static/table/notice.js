// The notice that the server is out of reach, with the number of deals that wait for it.
import { fill } from "../web/fill.js";
import { local } from "./partners.js";
import { h } from "./paint.js";
import { saveWaiting } from "./queue.js";
import { words } from "./words.js";

// `lead` says what the trouble is. `redraw` is called when the notice has changed.
export function waitingNotice(queue, lead, mayBeLeft, redraw) {
  const [count, copy] = [queue.deals(), queue.copy()];
  const waits =
    count > 1 ? fill(words.manyWait, { count }) : count ? words.oneWaits : words.changeWaits;
  // Safari may delete what waits after a week, and a group may not be back sooner.
  const urges = !copy && (mayBeLeft || queue.hasWaitedLong()) && words.beforeYouGo;
  const act = () => {
    if (copy) queue.dismiss();
    else saveWaiting(queue);
    redraw();
  };
  return [
    h(
      "p",
      null,
      [!(urges && lead === words.offline) && lead, waits, urges].filter(Boolean).join(" "),
    ),
    local("", act, null, copy ? words.dismiss : words.save),
  ];
}
