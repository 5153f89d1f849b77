// A finger often taps twice, and the screen answers faster than that. So whatever lies where
// a finger has just been takes no tap for a moment. Other buttons work at once.
const A_SLOW_DOUBLE_TAP = 900;
const A_GLANCE = 550;
let holds = [];

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function applyHolds() {
  // All the measuring comes before any change, so that the page is laid out once.
  const buttons = [...document.querySelectorAll("main button, main .button, dialog button")];
  const held = buttons.map((button) => holds.some((covers) => covers(button)));
  buttons.forEach((button, index) => {
    if (held[index]) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  });
}

// The caller is about to change the page, so the hold is applied after it has.
export function hold(covers, time = A_GLANCE) {
  holds.push(covers);
  queueMicrotask(applyHolds);
  setTimeout(() => {
    holds = holds.filter((each) => each !== covers);
    applyHolds();
  }, time);
}

export function holdPlaceOf(button) {
  const place = button.getBoundingClientRect();
  hold((other) => overlap(place, other.getBoundingClientRect()), A_SLOW_DOUBLE_TAP);
  // The tap that wins a rubber brings other buttons, and a slower second tap still means none.
  if (button.name === "tricks") hold((other) => other.closest(".what-next"), 2 * A_SLOW_DOUBLE_TAP);
}

// The browser's own count of taps still holds when a busy phone is slow to hand them over.
addEventListener(
  "click",
  (event) => {
    const isSecond = event.detail > 1 && event.target.closest("button");
    if (isSecond || event.target.closest("[aria-disabled]")) event.preventDefault();
  },
  true,
);
