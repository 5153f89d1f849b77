// Save a pad's waiting taps as a file. The import takes it, should they never get through.
import { canShare, isHomeScreenApp } from "./share-sheet.js";

function download(file) {
  // A home-screen app shows the file in place of the page, with no Back button.
  if (isHomeScreenApp && !confirm(document.body.dataset.noWayBack)) return;
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
}

export function saveWaiting({ pad, all, screen }) {
  const { state, clockAhead = 0 } = screen.get() ?? {};
  const taps = all().map((tap) => ({ ...tap, at: tap.at - clockAhead }));
  const text = JSON.stringify({ format: "scorepad-waiting", format_version: 1, pad, state, taps });
  const name = `scorepad-${new Date().toISOString().slice(0, 10)}.json`;
  const file = new File([text], name, { type: "application/json" });
  if (!isHomeScreenApp || !canShare(file)) return download(file);
  navigator.share({ files: [file] }).catch(({ name }) => name === "AbortError" || download(file));
}
