import { inflateRawSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";

export const SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {password: hunter2}\n";

/** The Scenario in a `#v1=` link, read without the code under test. */
export function scenarioIn(link: string) {
  const data = /#v1=([\w-]+)/.exec(link)?.[1];
  return data ? JSON.parse(inflateRawSync(Buffer.from(data, "base64url")).toString()) : {};
}

export async function addressHolds(page: Page, text: string) {
  // Until it is updated, the address may hold a damaged link, which throws.
  await expect(() => expect(JSON.stringify(scenarioIn(page.url()))).toContain(text)).toPass({ timeout: 30_000 });
}

export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

export const notice = (page: Page) => page.locator(".notice");

/** Chooses an entry of the Share or Open menu. */
export async function choose(page: Page, menu: "Share" | "Open", entry: string) {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("button", { name: entry }).click();
}
