// Save each total without leaving the page, so that a phone's keyboard stays up between cards.
const form = document.querySelector(".typing");
const { card, total, name } = form.elements;
const whose = form.querySelector(".whose");
const PATIENCE = 8000;
const fields = [card, total, name].filter(Boolean);
// The first is on its way, and the others were typed before it was answered.
const waiting = [];

const inForm = () => ({ card: card.value, total: total.value, name: name?.value ?? "" });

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
  if (isSaved && waiting.length) return;
  if (isSaved && !card.value) card.value = next.elements.card.value;
  showWhose();
  const field = form.elements[next.querySelector("[autofocus]")?.name];
  // Someone who has begun on the next card is not interrupted.
  if (field && (!isSaved || !(total.value || card.value !== next.elements.card.value)))
    focusOn(field);
}

// A total that is not saved goes back into the form. Those that came after it might now land on
// the wrong cards, so they are not sent. Returns a notice that names them.
function putBack() {
  const [typed, ...behind] = [...waiting.splice(0), inForm()];
  for (const field of fields) field.value = typed[field.name];
  showWhose();
  const named = behind
    .filter((each) => each.total)
    .map((each) => [each.card, each.name, each.total].filter(Boolean).join(": "));
  return named.length
    ? notice(form.dataset.behind.replace("{totals}", () => named.join("; ")))
    : "";
}

const notice = (textContent) =>
  Object.assign(document.createElement("p"), { className: "notice problem", textContent });

async function save(typed) {
  const { offered } = form.elements;
  // A total that was typed before the last was answered is for the card that is offered now.
  if (!typed.card && offered.value !== "0") typed.card = offered.value;
  const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...typed });
  const problem = document.querySelector("[data-redrawn=problem]");
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE);
  try {
    const answer = await fetch(form.action, { method: "POST", body, signal: request.signal });
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
    const isTyping = fresh.querySelector(".typing");
    const behind = answer.ok && isTyping ? void waiting.shift() : putBack();
    // Any other page says for itself what is wrong, and keeps what was typed.
    if (!isTyping) return form.submit();
    if (answer.ok) history.replaceState(null, "", answer.url);
    redraw(fresh, answer.ok);
    problem.append(behind ?? "");
  } catch {
    problem.replaceChildren(notice(form.dataset.offline), putBack());
  } finally {
    clearTimeout(timer);
  }
  if (waiting.length) save(waiting[0]);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const isOffered = card.value === form.elements.offered.value;
  if (!total.value && !isOffered && whose.value) return focusOn(total);
  if (!total.value && !card.value) return;
  const typed = inForm();
  for (const field of [...fields, whose]) field.value = "";
  focusOn(isOffered && !form.elements.by.value ? total : typed.card ? card : total);
  if (waiting.push(typed) === 1) save(typed);
});

card.addEventListener("input", showWhose);
for (const field of [card, total]) field.addEventListener("focus", () => field.select());
// The button must not take the focus, or the keyboard would fold away.
form.querySelector("button").addEventListener("mousedown", (event) => event.preventDefault());
