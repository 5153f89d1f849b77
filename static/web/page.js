// What every page needs but the table screen, which has no Print button and no links to files.
import { hideAddress, showAddress } from "./address.js";
import "./files.js";

addEventListener("click", ({ target }) => {
  if (!target.closest("[data-print]")) return;
  // A phone may read the address before it says that the printing begins.
  hideAddress();
  print();
});

// A page that is loaded again while its address is hidden arrives as the home page.
if (history.state?.address) {
  showAddress();
  location.reload();
}
