// Put off work that nobody sees until the browser has drawn the next frame. A hidden page draws no
// frames, so nothing that must not be lost, such as storing a tap, may wait here.
const jobs = new Set();
const { port1, port2 } = new MessageChannel();

// Run the waiting jobs now.
export function catchUp() {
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
