// A box of rule sets names the one that is ticked in its heading, so it can be folded away.
for (const box of document.querySelectorAll("[data-rules-box]")) {
  const nameChoice = () => {
    const label = box.querySelector("[name=rules]:checked + span");
    box.querySelector("[data-chosen]").textContent = label?.firstChild.textContent.trim() ?? "";
  };
  nameChoice();
  box.closest("form").addEventListener("change", nameChoice);
  // After Back, the browser puts the tick back without a change event.
  addEventListener("pageshow", nameChoice);
  if ("fold" in box.dataset) box.open = false;
}
