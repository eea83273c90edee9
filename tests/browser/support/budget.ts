import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";

/** What a first visit may download, under gzip, until it can be typed in, and until it has its result. */
export const BUDGET = { editable: 400_000, answered: 1_500_000 };
export const ANSWERED = '[data-outcome]:not([data-outcome="pending"])';
export const ENGINE = /\/engine-\w+\.wasm$/;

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

async function gzipped(addresses: string[]): Promise<number> {
  // Each is fetched anew, since the browser keeps no body that it has streamed into the wasm compiler.
  const bodies = await Promise.all(addresses.map(async (address) => (await fetch(address)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
}

/** Measures the costliest first visit by a link: that of a user who types before the engine has come. */
export async function firstVisit(page: Page, link: string): Promise<typeof BUDGET> {
  const fetched: string[] = [];
  page.context().on("response", (response) => response.url().startsWith("http") && fetched.push(response.url()));
  const release = await holdEngine(page);
  await page.goto(link);
  const editor = page.getByRole("textbox", { name: "Policy", exact: true });
  await editor.locator(".cm-line").nth(1).waitFor();
  await editor.focus();
  // The editor describes its keys once it has loaded all of them.
  await editor.and(page.locator("[aria-description]")).waitFor();
  await editor.pressSequentially("# typed\n");
  await editor.getByText("# typed").waitFor();
  const beforeEngine = [...fetched];
  release();
  await page.locator(ANSWERED).waitFor();
  const beforeResult = [...fetched];
  return { editable: await gzipped(beforeEngine), answered: await gzipped(beforeResult) };
}
