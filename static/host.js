// Keep the host's page up to date when a phone starts a pad, the Wi-Fi connects or Scorepad stops.
import { pageAddress } from "./address.js";

const PAUSE = 4000;
const parts = (page) => [...page.querySelectorAll("[data-renewed]")];
const stopped = document.querySelector("[data-stopped]");

async function renew() {
  const answer = await fetch(pageAddress());
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  // After a restart this address is out of date, and the page that says so takes its place.
  if (!parts(page).length && answer.status < 500) location.reload();
  for (const fresh of parts(page)) {
    const shown = document.getElementById(fresh.id);
    if (shown.innerHTML !== fresh.innerHTML) shown.replaceWith(fresh);
  }
}

async function watch() {
  if (!document.hidden) {
    stopped.hidden = await renew().then(
      () => true,
      () => false,
    );
    document.querySelector("h1").hidden = !stopped.hidden;
  }
  setTimeout(watch, PAUSE);
}

setTimeout(watch, PAUSE);
