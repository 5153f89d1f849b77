// Open the browser's print dialogue. The listener is on the document, as a live page is redrawn.
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});
