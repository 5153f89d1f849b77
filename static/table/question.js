// A question from the server, over the table screen. Safari before 15.4 knows no dialog element,
// so there the style sheet alone lifts it over the page.
import { hold, holdPlaceOf, submitterOf } from "../web/steady.js";

const dialog = document.querySelector("dialog");

const isAsking = () => dialog?.hasAttribute("open");

// Show a question, and hand back its form's fields with the answer.
export function ask(html) {
  dialog.innerHTML = html;
  dialog.showModal?.();
  dialog.toggleAttribute("open", true);
  dialog.querySelector("[autofocus]")?.focus();
  hold((button) => dialog.contains(button));
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(null);
    dialog.onsubmit = (event) => {
      event.preventDefault();
      const button = submitterOf(event);
      holdPlaceOf(button);
      resolve({ ...Object.fromEntries(new FormData(event.target)), answer: button.value });
      dialog.close?.();
      dialog.removeAttribute("open");
    };
  });
}

addEventListener("click", (event) => {
  const isBehind = isAsking() && !event.target.closest("dialog, .ending");
  if (isBehind) event.preventDefault();
});
