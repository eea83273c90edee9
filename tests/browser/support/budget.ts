import { gzipSync } from "node:zlib";
import type { Page, Response } from "@playwright/test";

/** What a first visit may download, under gzip, until it can be typed in, and until it has its result. */
export const BUDGET = { editable: 400_000, answered: 1_610_000 };
export const ANSWERED = '[data-outcome]:not([data-outcome="pending"])';
export const ENGINE = /\/engine-\w+\.wasm$/;
export const TOOLBOX = /\/toolbox-\w+\.wasm$/;

/** Keeps the engine from every frame, until the function that this gives is called. */
export async function holdEngine(page: Page): Promise<() => void> {
  let release = (): void => {};
  const isReleased = new Promise<void>((resolve) => {
    release = resolve;
  });
  // The frame that asked may be gone by then.
  await page.context().route(ENGINE, (route) => isReleased.then(() => route.continue()).catch(Boolean));
  return release;
}

/** Gives the gzipped size of what a first visit by this link has asked for when `reach` is done. */
async function bytesUntil(page: Page, link: string, reach: () => Promise<number>): Promise<number> {
  const responses: Response[] = [];
  page.context().on("response", (response) => response.url().startsWith("http") && responses.push(response));
  await page.goto(link, { waitUntil: "commit" });
  const reachedAt = await reach();
  const before = responses.filter((response) => response.request().timing().startTime <= reachedAt);
  // Each is fetched anew, since the browser keeps no body that it has streamed into the wasm compiler.
  const bodies = await Promise.all(before.map(async (response) => (await fetch(response.url())).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
}

/** The engine is held back, and the editor's key bindings are counted. */
export async function bytesBeforeTyping(page: Page, link: string): Promise<number> {
  await holdEngine(page);
  return bytesUntil(page, link, async () => {
    const editor = page.getByRole("textbox", { name: "Policy", exact: true });
    await editor.locator(".cm-line").nth(1).waitFor();
    await editor.focus();
    // The editor describes its keys once it has loaded them.
    await editor.and(page.locator("[aria-description]")).waitFor();
    await editor.pressSequentially("# typed");
    await editor.getByText("# typed").waitFor();
    return Date.now();
  });
}

/** Runs in the page, since a test that polls learns of the result late. */
function noteFirstResult(answered: string): void {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(answered)) return;
    observer.disconnect();
    document.documentElement.dataset.answeredAt = `${Date.now()}`;
  }).observe(document, { subtree: true, attributeFilter: ["data-outcome"] });
}

export async function bytesBeforeResult(page: Page, link: string): Promise<number> {
  await page.addInitScript(noteFirstResult, ANSWERED);
  const answered = page.locator("[data-answered-at]");
  return bytesUntil(page, link, async () => Number(await answered.getAttribute("data-answered-at")));
}
