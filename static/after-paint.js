// Put off what nobody sees until the browser has drawn what they are waiting for.
const jobs = new Set();
const { port1, port2 } = new MessageChannel();

export function catchUp() {
  const due = [...jobs];
  jobs.clear();
  for (const job of due) job();
}

// A job that is asked for again is done once, in its later place.
export function afterPaint(job) {
  // A message that is sent as a frame begins arrives once that frame is drawn.
  if (!jobs.size) requestAnimationFrame(() => port2.postMessage(null));
  jobs.delete(job);
  jobs.add(job);
}

port1.onmessage = catchUp;
