// Turn the big screen's pages. live-page.js fetches the page again when its revision is cleared.
import { pageAddress } from "../web/address.js";
import "../web/stay-awake.js";

const TIME_TO_READ = 8000;
const page = document.querySelector("main");

// The shield stops a second tap on the page that follows a call. This stops a second key.
addEventListener("keydown", (event) => {
  const isSettling = document.querySelector(".shield").getAnimations().length > 0;
  if ((isSettling || event.repeat) && [" ", "Enter"].includes(event.key)) event.preventDefault();
});

setInterval(() => {
  if (page.querySelector("[data-pages]").dataset.pages < 2) return;
  const address = new URL(pageAddress());
  address.searchParams.set("page", (Number(address.searchParams.get("page")) || 0) + 1);
  history.replaceState(null, "", address);
  page.dataset.revision = "";
}, TIME_TO_READ);
