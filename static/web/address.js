// Print a page without its address, which holds the pad's key. Firefox and Safari put the address
// in the margin whatever the style sheet says, so it is the home page's while the printing lasts.

// The page's own address is kept in the history meanwhile.
export const pageAddress = () => history.state?.address ?? location.href;

const hideAddress = () =>
  history.replaceState({ address: pageAddress() }, "", new URL("../../..", import.meta.url));

export const showAddress = () => history.state && history.replaceState(null, "", pageAddress());

addEventListener("beforeprint", hideAddress);
addEventListener("afterprint", showAddress);
// A phone may never say that the printing is over, so the next tap brings the address back too.
addEventListener("click", showAddress, true);

// A phone may read the address before it says that the printing begins.
export function printPage() {
  hideAddress();
  print();
}
