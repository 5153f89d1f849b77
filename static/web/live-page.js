// Watch over any page of a pad. One that shows results is kept up to date, but never under
// someone who is filling in a form.
import { fetchPage, parse } from "./poll.js";
import { watch } from "./watch.js";

const page = document.querySelector("main");
const warning = document.querySelector("[data-not-live]");
let edited = false;
page.addEventListener("input", () => (edited = true));

const inUse = () => edited || document.activeElement.matches("input, select, textarea");
const focusable = () => [...page.querySelectorAll("a, button, summary")];

watch({
  lost: () => warning?.removeAttribute("hidden"),
  async heard(revision, signal) {
    warning?.setAttribute("hidden", "");
    if (!warning || revision === page.dataset.revision || inUse()) return;
    const fresh = parse(await fetchPage(signal)).querySelector("[data-revision]");
    if (!fresh || inUse()) return;
    const open = [...page.querySelectorAll("details[open][id]")].map((details) => details.id);
    const focused = focusable().indexOf(document.activeElement);
    page.replaceChildren(...fresh.childNodes);
    page.dataset.revision = fresh.dataset.revision;
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    focusable()[focused]?.focus({ preventScroll: true });
  },
});
