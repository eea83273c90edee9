import { gzipSync } from "node:zlib";
import type { Page, Response } from "@playwright/test";

export const BUDGET_BYTES = 950_000;
export const ANSWERED = '[data-outcome]:not([data-outcome="pending"])';

/** Runs in the page, since a test that polls learns of the result late. */
function noteFirstResult(answered: string): void {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(answered)) return;
    observer.disconnect();
    document.documentElement.dataset.answeredAt = `${Date.now()}`;
  }).observe(document, { subtree: true, attributeFilter: ["data-outcome"] });
}

/** The gzipped size of all that a first visit asks for, its worker included, until the first result is drawn. */
export async function bytesBeforeFirstResult(page: Page, url: string): Promise<number> {
  const responses: Response[] = [];
  page.context().on("response", (response) => responses.push(response));
  await page.addInitScript(noteFirstResult, ANSWERED);
  await page.goto(url, { waitUntil: "commit" });
  const answeredAt = Number(await page.locator("[data-answered-at]").getAttribute("data-answered-at"));
  const before = responses.filter((response) => response.request().timing().startTime <= answeredAt);
  // Fetched anew, since the browser keeps no body that it has streamed into the wasm compiler.
  const bodies = await Promise.all(before.map(async (response) => (await fetch(response.url())).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
}
