// A box of games names the one that is ticked in its heading, so it can be folded away. Ticking
// "House rules" brings the chosen game's fields from the server, which also says what they come to.
for (const box of document.querySelectorAll("[data-rules-box]")) {
  const form = box.closest("form");
  const house = box.querySelector("[data-house]");
  let asked = 0;

  function show() {
    const ticked = [...box.querySelectorAll(":checked + span")];
    const names = ticked.map((label) => label.firstChild.textContent.trim());
    box.querySelector("[data-chosen]").textContent = names.join(" · ");
    if (house) house.hidden = !form.house.checked;
    for (const field of box.querySelectorAll("[data-when]")) {
      const [name, value] = field.dataset.when.split("=");
      field.hidden = form[`house-${name}`].value !== value;
    }
  }

  async function follow({ target }) {
    show();
    if (!form.house?.checked || !/^(rules|house)/.test(target.name)) return;
    const isNew = form["house-for"]?.value !== form.rules.value;
    const sent = [...new FormData(form)].filter(([name]) => /^(rules|house)/.test(name));
    const query = new URLSearchParams(sent);
    const mine = ++asked;
    const answer = await fetch(`${house.dataset.house}?${query}`).catch(() => null);
    const html = answer?.ok && (await answer.text());
    if (!html || mine !== asked) return;
    const fields = document.createRange().createContextualFragment(html);
    const said = (within) => within.querySelector("[data-comes-to]");
    if (isNew) house.replaceChildren(fields);
    else said(house).replaceChildren(...said(fields).childNodes);
    show();
  }

  show();
  form.addEventListener("input", follow);
  // After Back, the browser puts the ticks back without an event.
  addEventListener("pageshow", show);
  // Back loads the page afresh, without the fields that were fetched. So its address keeps them.
  form.addEventListener("submit", () => {
    if (form.method !== "get") return;
    const kept = [...new FormData(form)].filter(([name]) => !["check", "write"].includes(name));
    history.replaceState(null, "", `?${new URLSearchParams(kept)}`);
  });
}
