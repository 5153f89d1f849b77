// Ask for the pad's revision once a second while the page is in view, and at once on waking.
// If the link has been replaced or the pad deleted, the page says so in place of all else.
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

export function watch({ heard, lost }) {
  let asking = null;

  async function ask() {
    if (document.hidden || asking || hasEnded()) return;
    const request = (asking = new AbortController());
    const timer = setTimeout(() => request.abort(), 5000);
    const get = (headers) => fetch(`${link}/revision`, { signal: request.signal, headers });
    try {
      const answer = await get();
      const why =
        answer.status === 404 && (await (await get({ "Scorepad-Pad": notice.dataset.pad })).text());
      if (why === "replaced" || why === "deleted") end(why).catch(() => {});
      await (answer.ok ? heard(await answer.text(), request.signal) : lost(answer.status));
    } catch {
      if (asking === request) lost(0);
    }
    clearTimeout(timer);
    if (asking === request) asking = null;
  }

  // A request made before the phone slept may never be answered, so do not wait for it.
  function wake() {
    const stale = asking;
    asking = null;
    stale?.abort();
    ask();
  }

  setInterval(ask, 1000);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
}
