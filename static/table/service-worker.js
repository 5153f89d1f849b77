// On HTTPS, lets the table screen and the home page open with no connection. The network always
// comes first.
const CACHE = "scorepad";
const HOME = new URL(registration.scope).pathname;
const TABLE = /\/[pv]\/[^/]+\/?$/;
const PATIENCE = 8000;
const LOOSELY = { ignoreVary: true, ignoreSearch: true };
const FILE = /\/[\w/-]*static\/\w+\/[\w/-]+\.(css|js|svg)/g;
const IMPORT = /^import [^"]*"(.+)";/gm;

// A page is kept only once all its static files are, with the modules that they import.
async function keep(cache, page) {
  const answer = await fetch(page);
  if (!answer.ok) throw new Error(page);
  const named = (await answer.clone().text()).match(FILE);
  const files = new Set(named.map((path) => new URL(path, location).href));
  // The loop also visits the files that it adds.
  for (const file of files) {
    await cache.add(file);
    const text = await (await cache.match(file, LOOSELY)).text();
    for (const [, path] of text.matchAll(IMPORT)) files.add(new URL(path, file).href);
  }
  await cache.put(page, answer);
  return named[0].match(/\/static\/\w+\//)[0];
}

async function keepPages(pages) {
  const cache = await caches.open(CACHE);
  let version;
  for (const page of pages) version = await keep(cache, page);
  // After an upgrade, a page kept for another pad would ask for files that are gone.
  for (const request of await cache.keys()) {
    const isFile = request.url.includes("/static/");
    const text = isFile ? request.url : await (await cache.match(request, LOOSELY)).text();
    if (!text.includes(version)) await cache.delete(request, LOOSELY);
  }
}

// A browser's cache can fail, and that must not stop a page that the network can give.
const kept = (request) => caches.match(request, LOOSELY).catch(() => null);
const drop = async (request) => (await caches.open(CACHE)).delete(request, LOOSELY);

async function open(request) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const asked = fetch(request).catch(() => null);
  const answer = await Promise.race([asked, late]);
  if (answer?.status === 404) await drop(request).catch(() => {});
  if (answer && answer.status < 502) return answer;
  return (await kept(request)) ?? (await asked) ?? Response.error();
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(keepPages(event.data).catch(() => {})));
addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && (pathname === HOME || TABLE.test(pathname)))
    event.respondWith(open(request));
  else if (pathname.includes("/static/"))
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});
