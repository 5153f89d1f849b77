// Print a page without its address, which holds the pad's key. Firefox and Safari put the address
// in the margin whatever the style sheet says, so it is the home page's while the printing lasts.
const home = new URL("../..", import.meta.url);
let address = null;

function hideAddress() {
  address ??= location.href;
  history.replaceState(history.state, "", home);
}

function showAddress() {
  if (address) history.replaceState(history.state, "", address);
  address = null;
}

addEventListener("beforeprint", hideAddress);
addEventListener("afterprint", showAddress);
addEventListener(
  "click",
  ({ target }) => {
    // A phone may never say that the printing is over.
    showAddress();
    if (!target.closest("[data-print]")) return;
    // It may also read the address before it says that the printing begins.
    hideAddress();
    print();
  },
  true,
);
