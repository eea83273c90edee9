// The browser's services, for the Rust side.

export async function fetchExample(name: string): Promise<string> {
  const response = await fetch(`examples/${encodeURIComponent(name)}.json`);
  return response.text();
}

export function keepForOffline(): void {
  // Without it, as on plain HTTP or in a private window, the page needs the network.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}
