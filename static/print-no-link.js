// A browser prints the page's address in the margin, and this address holds the pad's key.
// The style sheet takes that place where a browser lets it. For the others, the address is
// the home page's for as long as the printing lasts.
const address = location.href;

addEventListener("beforeprint", () =>
  history.replaceState(history.state, "", address.replace(/[pv]\/\w{26}.*/, "")),
);
addEventListener("afterprint", () => history.replaceState(history.state, "", address));
