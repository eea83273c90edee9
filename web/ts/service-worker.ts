/**
 * Keeps one whole release for offline use. The network comes first, so that a reload gets the newest release,
 * but a network that stalls is not waited for.
 */

declare const self: ServiceWorkerGlobalScope;
/** The files of dist/ and a hash of them all, which the build writes in. */
declare const RELEASE: { id: string; files: string[] };

// Several copies of the playground may share an origin.
const PREFIX = `mutalab ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE.id;
const ADDRESSES = ["", ...RELEASE.files].map((file) => self.registration.scope + file);
/** The build puts a hash of the content in such a name, so the server has nothing newer under it. */
const NAMED_BY_CONTENT = /-[A-Z2-7]{8}\.\w+$/;
/** The other files are a few kilobytes each. */
const PATIENCE_MILLISECONDS = 3000;

async function keepRelease(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(ADDRESSES.map((address) => new Request(address, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOtherReleases(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Gives the server's answer once all of it has come, since a network can also stall after the headers. */
async function fetchInTime(request: Request): Promise<Response> {
  // The browser's cache could give a page whose files a later release has taken off the server.
  const response = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  await response.clone().arrayBuffer();
  return response;
}

async function answer(request: Request, address: string): Promise<Response> {
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  if (NAMED_BY_CONTENT.test(address)) return kept;
  const fresh = await fetchInTime(request).catch(() => kept);
  return fresh.ok || fresh.type === "opaqueredirect" ? fresh : kept;
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (ADDRESSES.includes(origin + pathname)) event.respondWith(answer(event.request, origin + pathname));
});

export {};
