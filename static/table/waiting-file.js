// Away from the table screen: say which pads have taps waiting on this phone, and offer their file.
import { saveWaiting, tapQueue } from "./queue.js";

const template = document.querySelector("[data-waiting-file]");

function storedNames() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

for (const name of storedNames()) {
  const pad = name.match(/^scorepad-taps-(\d+)$/)?.[1];
  const queue = pad && tapQueue(pad);
  if (!queue?.all().length) continue;
  const notice = template.content.cloneNode(true);
  const evening = queue.screen.get()?.state?.evening;
  const title = evening?.name || Object.values(evening?.names ?? {}).join(", ");
  notice.querySelector("bdi").textContent = title && `(${title})`;
  notice.querySelector("button").addEventListener("click", () => saveWaiting(queue));
  template.before(notice);
}
