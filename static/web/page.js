// What every page needs but the table screen, which has no links to files.
import { printPage, showAddress } from "./address.js";
import "./files.js";

addEventListener("click", ({ target }) => target.closest("[data-print]") && printPage());

// A page that is loaded again while its address is hidden arrives as the home page.
if (history.state?.address) {
  showAddress();
  location.reload();
}
