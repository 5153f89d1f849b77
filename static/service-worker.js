// On HTTPS, lets the table screen open with no connection. The network always comes first.
const CACHE = "scorepad";
const TABLE = /\/[pv]\/[^/]+\/?$/;

// The page names its own address and files, since its first load passed no worker.
async function keep({ page, files }) {
  const cache = await caches.open(CACHE);
  await cache.addAll([page, ...files]);
  const version = files[0].slice(0, files[0].lastIndexOf("/"));
  for (const request of await cache.keys()) {
    // After an upgrade, a page kept for another pad would ask for files that are gone.
    const isFile = request.url.includes("/static/");
    const text = isFile
      ? request.url
      : await (await cache.match(request, { ignoreVary: true })).text();
    if (!text.includes(new URL(version).pathname)) await cache.delete(request);
  }
}

const kept = (request) => caches.match(request, { ignoreVary: true, ignoreSearch: true });

async function openTable(request) {
  const answer = await fetch(request, { signal: AbortSignal.timeout(8000) }).catch(() => null);
  if (answer?.status === 404) (await caches.open(CACHE)).delete(request, { ignoreVary: true });
  const isUp = answer && answer.status < 502;
  return (isUp ? answer : await kept(request)) ?? answer ?? Response.error();
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(keep(event.data).catch(() => {})));
addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && TABLE.test(pathname)) event.respondWith(openTable(request));
  else if (pathname.includes("/static/"))
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
