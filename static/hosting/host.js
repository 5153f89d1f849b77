// Keep the host's page up to date when a phone starts a pad, the Wi-Fi connects or Scorepad stops.
import { fetchPage, parse, poll } from "../web/poll.js";

const PAUSE = 4000;
const parts = (page) => [...page.querySelectorAll("[data-renewed]")];

function showStopped(hasStopped) {
  document.querySelector("[data-stopped]").hidden = !hasStopped;
  document.querySelector("h1").hidden = hasStopped;
}

async function renew(signal) {
  const answer = await fetchPage(signal);
  const page = parse(answer);
  // After a restart this address is out of date, and the page that says so takes its place.
  if (!parts(page).length && answer.status < 500) location.reload();
  for (const fresh of parts(page)) {
    const shown = document.getElementById(fresh.id);
    if (shown.querySelector("details[open]")) fresh.querySelector("details")?.toggleAttribute("open");
    if (shown.innerHTML !== fresh.innerHTML) shown.replaceWith(fresh);
  }
  showStopped(false);
}

poll(PAUSE, renew, () => showStopped(true));
