// What a secure origin allows: the screen stays on, and the page reopens with no connection.
import "../web/stay-awake.js";

const { worker, home } = document.querySelector("main").dataset;

async function keepPages() {
  try {
    await navigator.serviceWorker.register(worker);
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage([document.querySelector("[data-link]").dataset.link, home]);
  } catch {
    // Plain HTTP has no service worker. Taps still wait on the phone.
  }
}

addEventListener("load", keepPages);
// After an upgrade the older worker is asked first, and it may not know all that this page needs.
navigator.serviceWorker?.addEventListener("controllerchange", keepPages);
