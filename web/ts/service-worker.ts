/**
 * Keeps one whole release for offline use. The network comes first, so that a reload always gets the newest.
 */

declare const self: ServiceWorkerGlobalScope;
/** The files of dist/ and a hash of them all, which the build writes in. */
declare const RELEASE: { id: string; files: string[] };

// Several copies of the playground may share an origin.
const PREFIX = `mutalab ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE.id;
const ADDRESSES = ["", ...RELEASE.files].map((file) => self.registration.scope + file);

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

async function answer(request: Request, address: string): Promise<Response> {
  // Checked with the server, since the browser's cache could pair an old worker with a new page.
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (fresh.ok || fresh.type === "opaqueredirect") return fresh;
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (ADDRESSES.includes(origin + pathname)) event.respondWith(answer(event.request, origin + pathname));
});

export {};
