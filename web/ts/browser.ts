// The browser's services, for the Rust side.

export async function fetchExample(name: string): Promise<string> {
  const response = await fetch(`examples/${encodeURIComponent(name)}.json`);
  return response.text();
}

/** Puts off a download, so that it never competes with the first result. */
export function soon(load: () => unknown): void {
  setTimeout(load, 1000);
}

export function keepForOffline(): void {
  // Without it, as on plain HTTP or in a private window, the page needs the network.
  soon(() => navigator.serviceWorker?.register("service-worker.js").catch(console.warn));
}
