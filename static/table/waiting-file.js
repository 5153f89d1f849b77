// Away from the table screen: say which pads have taps waiting on this phone, and offer their file.
import { fill } from "../web/fill.js";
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
  if (!queue?.all().length || queue.copy()?.isDismissed) continue;
  const notice = template.content.firstElementChild.cloneNode(true);
  const { change, one, many } = template.dataset;
  const count = queue.deals();
  notice.querySelector("strong").textContent =
    count > 1 ? fill(many, { count }) : count ? one : change;
  const evening = queue.screen.get()?.state?.evening;
  const title = evening?.name || Object.values(evening?.names ?? {}).join(", ");
  notice.querySelector("bdi").textContent = title && `(${title})`;
  const [save, dismiss] = notice.querySelectorAll("button");
  dismiss.hidden = !queue.copy();
  save.addEventListener("click", () => {
    saveWaiting(queue);
    dismiss.hidden = false;
  });
  dismiss.addEventListener("click", () => {
    queue.dismiss();
    notice.remove();
  });
  template.before(notice);
}
