// On a secure origin, the screen stays on while this page is in view.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true });
stayAwake();
