import { gzipSync } from "node:zlib";
import type { Page, Response } from "@playwright/test";

export const BUDGET_BYTES = 950_000;

/** The gzipped size of all that a first visit asks for, its worker included, until the first result is drawn. */
export async function bytesBeforeFirstResult(page: Page, url: string): Promise<number> {
  const responses: Response[] = [];
  page.context().on("response", (response) => responses.push(response));
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForSelector('[data-outcome]:not([data-outcome="pending"])', { state: "attached" });
  // Fetched anew, since the browser keeps no body that it has streamed into the wasm compiler.
  const bodies = await Promise.all(responses.map(async (response) => (await fetch(response.url())).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
}
