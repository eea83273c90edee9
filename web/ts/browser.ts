// The browser's services, for the Rust side.

let warm: Worker | undefined;

/** Lets the engine download while the page's own module does. */
export function warmWorker(): void {
  warm = startWorker();
}

export function startWorker(): Worker {
  const worker = warm ?? new Worker(new URL("engine-worker.js", document.baseURI), { type: "module" });
  warm = undefined;
  return worker;
}

export async function fetchExample(name: string): Promise<string> {
  const response = await fetch(`examples/${encodeURIComponent(name)}.json`);
  return response.text();
}
