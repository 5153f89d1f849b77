// Forgetting a pad also clears what scripts keep for it: its waiting taps, its screen, its pages.
import { store } from "./outbox.js";

async function clear({ forget: id, links, home }) {
  for (const name of ["taps", "screen", "saved"].map((kind) => `scorepad-${kind}-${id}`)) {
    localStorage.removeItem(name);
    localStorage.removeItem(`${name}-viewing`);
  }
  // Plain HTTP has no cache.
  const cache = await globalThis.caches?.open("scorepad");
  for (const request of (await cache?.keys()) ?? []) {
    const { pathname } = new URL(request.url);
    const isThePads = links.split(" ").some((link) => pathname.startsWith(link));
    if (isThePads || pathname === home) await cache.delete(request, { ignoreVary: true });
  }
}

for (const form of document.querySelectorAll("[data-forget]")) {
  const taps = store(`scorepad-taps-${form.dataset.forget}`);
  const warning = form.querySelector("[data-waiting]");
  const warn = () => (warning.hidden = !taps.get()?.length);
  form.closest("details").addEventListener("toggle", warn);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // Another tab may have added a tap since the question was opened.
    if (warning.hidden && taps.get()?.length) return warn();
    const body = new URLSearchParams(new FormData(form));
    const options = { method: "POST", body, redirect: "manual" };
    const answer = await fetch(form.action, options).catch(() => null);
    // Nothing is cleared unless the links are gone. Sent as a plain form, the page says why not.
    if (answer?.type !== "opaqueredirect") return form.submit();
    await clear(form.dataset).catch(() => {});
    location.replace(form.dataset.home);
  });
}
