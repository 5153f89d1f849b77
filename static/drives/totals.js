// Save each total without leaving the page, so that a phone's keyboard stays up between cards.
import { post } from "../web/outbox.js";

const form = document.querySelector(".typing");
const { card, total, name } = form.elements;
const whose = form.querySelector(".whose");
const problem = document.querySelector("[data-redrawn=problem]");
const A_DOUBLE_TAP = 500;
const fields = [card, total, name].filter(Boolean);
// The first is on its way, and the others were typed before it was answered.
const waiting = [];
let lastSent = -Infinity;

const inForm = () => ({ card: card.value, total: total.value, name: name?.value ?? "" });

const isInOrder = () => !form.elements.by.value;

function holder() {
  const typed = card.value.trim().replace(/^0+/, "");
  return [...form.querySelectorAll("option")].find((each) => each.dataset.card === typed)?.value;
}

function showWhose() {
  whose.value = holder() ?? (waiting.length ? form.dataset.saving : "");
}

// Someone whose eyes are on the cards would type on, and the keys would land in the wrong places.
// So the form takes none until it is tapped again.
function interrupt(...notices) {
  problem.append(...notices);
  problem.focus();
}

function focusOn(field) {
  field.focus();
  field.select();
}

function redraw(fresh, isSaved) {
  for (const part of fresh.querySelectorAll("[data-redrawn]"))
    document
      .querySelector(`[data-redrawn=${part.dataset.redrawn}]`)
      .replaceChildren(...part.childNodes);
  document.querySelector("main > [role=status]")?.remove();
  const saved = fresh.querySelector("main > [role=status]");
  document.querySelector("[data-saved]")?.remove();
  if (saved) form.after(saved);
  saved?.setAttribute("data-saved", "");
  const next = fresh.querySelector(".typing");
  form.querySelector("datalist").replaceWith(next.querySelector("datalist"));
  form.hidden = next.hidden;
  if (isSaved && waiting.length) return;
  if (isSaved && !card.value) card.value = next.elements.card.value;
  showWhose();
  const field = form.elements[next.querySelector("[autofocus]")?.name];
  // Someone who has begun on the next card is not interrupted.
  if (field && (!isSaved || !(total.value || card.value !== next.elements.card.value)))
    focusOn(field);
}

// Totals that were typed ahead might now land on the wrong cards. They are named, and not sent.
function dropWaiting() {
  const named = [...waiting.splice(0), inForm()]
    .filter((each) => each.total)
    .map((each) => [each.card, each.name, each.total].filter(Boolean).join(": "));
  for (const field of fields) field.value = "";
  const said = form.dataset.behind.replace("{totals}", () => named.join("; "));
  return named.length ? notice(said) : "";
}

// A total that is not saved goes back into the form.
function putBack(typed) {
  const dropped = dropWaiting();
  for (const field of fields) field.value = typed[field.name];
  showWhose();
  return dropped;
}

const notice = (textContent) =>
  Object.assign(document.createElement("p"), { className: "notice problem", textContent });

async function save(typed) {
  const { offered } = form.elements;
  // A total that was typed before the last was answered is for the card that is offered now.
  if (!typed.card && offered.value !== "0") typed.card = offered.value;
  const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...typed });
  const [answer, text] = await post(form.action, body, { whenSlow() {} });
  waiting.shift();
  problem.replaceChildren();
  if (!answer) return interrupt(notice(form.dataset.offline), putBack(typed));
  const fresh = new DOMParser().parseFromString(text, "text/html");
  if (!fresh.querySelector(".typing")) {
    // Any other page says for itself what is wrong, and keeps what was typed.
    putBack(typed);
    return form.submit();
  }
  const hasJumped = fresh.querySelector("[data-skipped]") && !(waiting[0] ?? inForm()).card;
  const dropped = !answer.ok ? putBack(typed) : hasJumped ? dropWaiting() : "";
  if (answer.ok) history.replaceState(null, "", answer.url);
  redraw(fresh, answer.ok);
  if (!answer.ok || hasJumped) interrupt(dropped);
  if (waiting.length) save(waiting[0]);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const isOffered = card.value === form.elements.offered.value;
  if (!total.value && !isOffered && holder()) return focusOn(total);
  // With no total, Next skips the card that is offered, or that will be by the time it is sent.
  const skips = card.value || (waiting.length && isInOrder());
  if (!total.value && (!skips || event.timeStamp - lastSent < A_DOUBLE_TAP)) return;
  lastSent = event.timeStamp;
  const typed = inForm();
  for (const field of fields) field.value = "";
  focusOn(isOffered && isInOrder() ? total : typed.card ? card : total);
  if (waiting.push(typed) === 1) save(typed);
  showWhose();
});

addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());

if (document.activeElement === total) total.select();
card.addEventListener("input", showWhose);
for (const field of [card, total]) field.addEventListener("focus", () => field.select());
// The button must not take the focus, or the keyboard would fold away.
form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
