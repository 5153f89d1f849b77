// Send a file through the phone's share sheet. Only the file goes, and never its address.
//
//   <button type="button" data-share-picture="ADDRESS">
//
// Links to files go that way too in an iPhone's home-screen app. It has no Back button, so a file
// that opened there could never be left.
import { canShare, isHomeScreenApp } from "./share-sheet.js";

const FILE = /\.(pdf|png|csv|json)$/;
const unsent = new WeakMap();
const notice = Object.assign(document.createElement("p"), { className: "notice" });
notice.setAttribute("role", "alert");
let isBusy = false;

function tell(control, ...what) {
  notice.replaceChildren(...what);
  (control.closest(".actions") ?? control).after(notice);
  notice.scrollIntoView({ block: "nearest" });
}

const words = () => document.querySelector("[data-file-words]").dataset;

// Throws an error whose message is for the user.
async function fetchFile(address) {
  const answer = await fetch(address).catch(() => null);
  const body = await answer?.blob().catch(() => null);
  if (!body) throw new Error(words().failed);
  if (!answer.ok) {
    const page = new DOMParser().parseFromString(await body.text(), "text/html");
    throw new Error(page.querySelector("main [role=alert]")?.textContent ?? words().failed);
  }
  const naming = answer.headers.get("Content-Disposition");
  const name = decodeURIComponent(naming.match(/([^"'=]+)"?$/)[1]);
  return new File([body], name, { type: body.type.split(";")[0] });
}

function offerSafari(control, address) {
  const link = Object.assign(document.createElement("span"), { className: "to-copy" });
  link.append(new URL(address, location).href);
  tell(control, words().inSafari, " ", link);
}

async function share(control, address) {
  // Plain HTTP has no share sheet.
  if (!navigator.share) return offerSafari(control, address);
  if (isBusy) return;
  isBusy = true;
  try {
    if (!unsent.has(control)) {
      tell(control, words().preparing);
      unsent.set(control, await fetchFile(address));
    }
    const file = unsent.get(control);
    if (!canShare(file)) return offerSafari(control, address);
    notice.remove();
    await navigator.share({ files: [file] });
    unsent.delete(control);
  } catch ({ name, message }) {
    // A browser refuses to share long after the tap. The file is then ready for the next one.
    if (name === "NotAllowedError") return tell(control, words().ready);
    unsent.delete(control);
    if (name !== "AbortError") tell(control, name === "Error" ? message : words().failed);
  } finally {
    isBusy = false;
  }
}

addEventListener("click", (event) => {
  const control = event.target.closest("a, [data-share-picture]");
  const isFile = isHomeScreenApp && FILE.test(control?.pathname);
  const address = isFile ? control.href : control?.dataset.sharePicture;
  if (!address) return;
  event.preventDefault();
  share(control, address);
});

if (canShare(new File([], "whist.png", { type: "image/png" })))
  document.documentElement.classList.add("shares-pictures");
