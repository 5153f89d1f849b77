// Send a picture through the phone's share sheet. Only the file goes, and never its address.
//
//   <button type="button" hidden data-share-picture="ADDRESS">
//
// The button is shown only where the share sheet takes files.
const asPicture = (parts) => new File(parts, "whist.png", { type: "image/png" });
const unsent = new WeakMap();

function revealPictureButtons() {
  for (const button of document.querySelectorAll("[data-share-picture]")) button.hidden = false;
}

async function fetchPicture(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  return asPicture([await answer.blob()]);
}

async function sharePicture({ target }) {
  const button = target.closest("[data-share-picture]");
  if (!button) return;
  button.disabled = true;
  try {
    // A browser refuses to share long after the tap. The picture is then ready for the next one.
    if (!unsent.has(button)) unsent.set(button, await fetchPicture(button.dataset.sharePicture));
    await navigator.share({ files: [unsent.get(button)] });
    unsent.delete(button);
  } catch ({ name }) {
    // In any other trouble, the browser shows the picture or says why it cannot.
    const isRefusal = name === "AbortError" || name === "NotAllowedError";
    if (!isRefusal) location.assign(button.dataset.sharePicture);
  } finally {
    button.disabled = false;
  }
}

if (navigator.canShare?.({ files: [asPicture([])] })) {
  document.addEventListener("click", sharePicture);
  revealPictureButtons();
  // A live page puts in fresh buttons.
  const observer = new MutationObserver(revealPictureButtons);
  observer.observe(document.body, { childList: true, subtree: true });
}
