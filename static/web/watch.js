// Ask for the pad's revision once a second while the page is in view, and at once on waking.
// If the link has been replaced or the pad deleted, the page says so in place of all else.
import { poll } from "./poll.js";

const notice = document.querySelector("[data-link]");
export const link = notice.dataset.link;

async function end(why) {
  notice.prepend(notice.querySelector(`[data-ended=${why}]`).content);
  notice.setAttribute("role", "alert");
  notice.hidden = false;
  document.querySelector("dialog")?.close?.();
  document.body.classList.add("ended");
  // The page must not open again from the copy that is kept for use offline, and the kept home
  // page must no longer lead there.
  const cache = await window.caches?.open("scorepad");
  await cache?.delete(link, { ignoreVary: true });
  await cache?.add(link.replace(/[pv]\/\w+$/, ""));
}

export const hasEnded = () => !notice.hidden;

// `heard` gets the revision. `lost` gets the status of an answer without one, if any answer came.
export function watch({ heard, lost }) {
  async function ask(signal) {
    if (hasEnded()) return;
    const get = (headers) => fetch(`${link}/revision`, { signal, headers });
    const answer = await get();
    const why =
      answer.status === 404 && (await (await get({ "Scorepad-Pad": notice.dataset.pad })).text());
    if (why === "replaced" || why === "deleted") end(why).catch(() => {});
    await (answer.ok ? heard(await answer.text(), signal) : lost(answer.status, signal));
  }

  poll(1000, ask, lost);
}
