// Copy the text of an element, or send it through the phone's share sheet.
//
//   <button type="button" hidden data-copy="ID" data-done="Copied">  copies the text of #ID
//   <button type="button" hidden data-share="ID">                    shares it
//
// Each button is shown only where it can work. A role="status" beside it says `data-done`.
function reveal() {
  const working = navigator.share ? "[data-copy], [data-share]" : "[data-copy]";
  for (const button of document.querySelectorAll(working)) button.hidden = false;
}

const textOf = (source) => source.value ?? source.textContent.trim();

// A home network is plain HTTP, which has no clipboard API. If even the old command fails,
// the text is left selected, ready to be copied by hand.
async function copy(source) {
  try {
    await navigator.clipboard.writeText(textOf(source));
    return true;
  } catch {
    source.closest("details")?.setAttribute("open", "");
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy ?? button.dataset.share);
  if (button.dataset.share) {
    // Closing the share sheet counts as an error, and needs no answer.
    navigator.share({ text: textOf(source) }).catch(() => {});
  } else if (await copy(source)) {
    // The clipboard holds one text, so only one button may claim it.
    for (const other of document.querySelectorAll("[data-copy]")) {
      const status = other.parentElement.querySelector("[role=status]");
      if (status) status.textContent = other === button ? button.dataset.done : "";
    }
  }
});

reveal();
// A live page puts in fresh buttons.
new MutationObserver(reveal).observe(document.body, { childList: true, subtree: true });
