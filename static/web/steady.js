// Nothing new appears under a finger. A finger often taps twice, and the screen answers faster
// than that, so whatever lies where it has just been takes no tap for a moment. Neither does a
// button that another phone has just brought out or changed. Other buttons work at once.
const A_SLOW_DOUBLE_TAP = 900;
const A_LOOK = 1500;
// What needs the server while the table screen is away from it. table.css dims the same.
export const OUT_OF_REACH = ".away :is(a:not([href^='#']), [formaction], [data-away])";
let holds = [];
let clicked = null;

// Put off work that nobody sees until the browser has drawn the next frame. A hidden page draws no
// frames, so nothing that must not be lost, such as storing a tap, may wait here.
const jobs = new Set();
const { port1, port2 } = new MessageChannel();

// Run the waiting jobs now.
function catchUp() {
  const due = [...jobs];
  jobs.clear();
  for (const job of due) job();
}

// A job that is asked for twice runs once, after the jobs that were asked for in between.
export function afterPaint(job) {
  // A message that is sent as a frame begins arrives once that frame is drawn.
  if (!jobs.size) requestAnimationFrame(() => port2.postMessage(null));
  jobs.delete(job);
  jobs.add(job);
}

port1.onmessage = catchUp;

// Safari before 15.4 does not say which button sent a form.
export const submitterOf = (event) => event.submitter ?? clicked;

const controls = () => [
  ...document.querySelectorAll(":is(main, dialog, .top, .more) :is(button, a)"),
];
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function applyHolds() {
  // All the measuring comes before any change, so that the page is laid out once.
  const held = controls().map((each) => [
    each,
    each.matches(OUT_OF_REACH) || holds.some((covers) => covers(each)),
  ]);
  for (const [control, isHeld] of held)
    if (isHeld) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
}

// The caller is about to change the page, so the hold is applied once that has been drawn.
export function hold(covers, time = A_SLOW_DOUBLE_TAP) {
  holds.push(covers);
  afterPaint(applyHolds);
  setTimeout(() => {
    holds = holds.filter((each) => each !== covers);
    applyHolds();
  }, time);
}

export function holdPlaceOf(button) {
  const place = button.getBoundingClientRect();
  hold((other) => overlap(place, other.getBoundingClientRect()));
}

// Make a change that the player does not expect, and hold the buttons that it affects.
export function steadily(change) {
  const look = (each) =>
    [
      each.offsetTop,
      each.value,
      each.textContent,
      each.dataset.dim,
      each.parentNode.ariaLabel,
    ].join();
  const buttons = () =>
    controls().filter((each) => !each.closest(".ledger, .top, .more, .connection, dialog"));
  const before = new Map(buttons().map((each) => [each, look(each)]));
  change();
  const changed = buttons().filter((each) => before.get(each) !== look(each));
  if (changed.length) hold((each) => changed.includes(each), A_LOOK);
  applyHolds();
}

// Ignore a tap on a held control. Ignore one that the browser counts as a double tap too, since a
// busy phone may deliver it after the hold has ended.
addEventListener(
  "click",
  (event) => {
    // A second tap may come before the first has been drawn.
    catchUp();
    clicked = event.target.closest("button");
    const isSecond = event.detail > 1 && clicked;
    if (isSecond || event.target.closest("[aria-disabled]")) event.preventDefault();
  },
  true,
);
