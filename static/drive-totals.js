// Save each total without leaving the page, so that a phone's keyboard stays up between cards.
const form = document.querySelector(".typing");
const { card, total, name } = form.elements;
const whose = form.querySelector(".whose");
const PATIENCE = 8000;
let sending = Promise.resolve();
let hasFailed = false;

function showWhose() {
  const typed = card.value.trim().replace(/^0+/, "");
  const found = [...form.querySelectorAll("option")].find((each) => each.dataset.card === typed);
  whose.value = found?.value ?? "";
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
  if (isSaved && !card.value) card.value = next.elements.card.value;
  showWhose();
  const field = form.elements[next.querySelector("[autofocus]")?.name];
  // Someone who has begun on the next card is not interrupted.
  if (field && (!isSaved || !(total.value || card.value !== next.elements.card.value)))
    focusOn(field);
}

// A total that is not saved goes back into the form, in place of any that was begun since.
function putBack(typed) {
  hasFailed = true;
  for (const field of [card, total, name]) if (field) field.value = typed[field.name];
  showWhose();
}

async function save(typed) {
  const fields = { ...Object.fromEntries(new FormData(form)), ...typed };
  // A total that was typed before the last was answered is for the card that is offered now.
  if (!typed.card) typed.card = fields.card = fields.offered === "0" ? "" : fields.offered;
  if (card.value === typed.card) card.value = "";
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE);
  try {
    const options = { method: "POST", body: new URLSearchParams(fields), signal: request.signal };
    const answer = await fetch(form.action, options);
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!answer.ok) putBack(typed);
    // Any other page says for itself what is wrong, and keeps what was typed.
    if (!fresh.querySelector(".typing")) return form.submit();
    if (answer.ok) history.replaceState(null, "", answer.url);
    redraw(fresh, answer.ok);
  } catch {
    putBack(typed);
    const notice = Object.assign(document.createElement("p"), { className: "notice problem" });
    notice.textContent = form.dataset.offline;
    document.querySelector("[data-redrawn=problem]").replaceChildren(notice);
  } finally {
    clearTimeout(timer);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const isOffered = card.value === form.elements.offered.value;
  if (!total.value && !isOffered && whose.value) return focusOn(total);
  if (!total.value && !card.value) return;
  const typed = { card: card.value, total: total.value, name: name?.value ?? "" };
  for (const field of [card, total, name]) if (field) field.value = "";
  focusOn(isOffered && !form.elements.by.value ? total : typed.card ? card : total);
  hasFailed = false;
  sending = sending.then(() => hasFailed || save(typed));
});

card.addEventListener("input", showWhose);
for (const field of [card, total]) field.addEventListener("focus", () => field.select());
// The button must not take the focus, or the keyboard would fold away.
form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
