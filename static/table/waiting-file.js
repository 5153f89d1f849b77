// Away from the table screen: say which pads have taps waiting on this phone, and offer their file.
import { waitingOutboxes } from "../web/outbox.js";
import { saveWaiting, tapQueue } from "./queue.js";

const template = document.querySelector("[data-waiting-file]");

for (const name of waitingOutboxes()) {
  const pad = name.match(/^scorepad-taps-(\d+)$/)?.[1];
  const queue = pad && tapQueue(pad);
  if (!queue || queue.copy()?.isDismissed) continue;
  const notice = template.content.firstElementChild.cloneNode(true);
  notice.querySelector("strong").textContent = queue.waits(template.dataset);
  const evening = queue.screen.get()?.state?.evening;
  const title = evening?.name || Object.values(evening?.names ?? {}).join(", ");
  notice.querySelector("bdi").textContent = title && `(${title})`;
  const [save, dismiss] = notice.querySelectorAll("button");
  dismiss.hidden = !queue.copy();
  save.addEventListener("click", async () => {
    await saveWaiting(queue);
    dismiss.hidden = !queue.copy();
  });
  dismiss.addEventListener("click", () => {
    queue.dismiss();
    notice.remove();
  });
  template.before(notice);
}
