// A new page comes with a shield over all of it, so that the second half of a double tap presses
// nothing there. This shrinks the shield to where the finger has just been.
const KEY = "scorepad-last-tap";
const A_SLOW_DOUBLE_TAP = 900;
// However late the page comes, nobody has seen it sooner than this.
const A_GLANCE = 300;
const A_FINGER = 64;
const shield = document.querySelector(".shield");

function cover({ x, y, at }) {
  const [size, half] = [`${A_FINGER}px`, A_FINGER / 2];
  const place = { left: `${x - half}px`, top: `${y - half}px`, width: size, height: size };
  Object.assign(shield.style, place, { animation: "none" });
  const left = A_SLOW_DOUBLE_TAP - Math.max(Date.now() - at, 0);
  shield.animate({ visibility: ["visible", "visible"] }, Math.max(left, A_GLANCE));
}

try {
  const tap = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (tap) cover(tap);
  else shield.style.height = 0;
  // A click from the keyboard has no `detail`, and no place.
  addEventListener("click", ({ detail, clientX: x, clientY: y }) => {
    if (detail) sessionStorage.setItem(KEY, JSON.stringify({ x, y, at: Date.now() }));
  });
} catch {
  // A browser that keeps nothing for this site keeps the whole shield.
}
