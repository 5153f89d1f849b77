// The phone lies on the table for the evening. Where the browser allows it, keep its screen on.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true });
stayAwake();
