import type { Page } from "@playwright/test";

/** Opens the Open menu, and gives its drafts. */
export async function openDrafts(page: Page) {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await page.getByRole("button", { name: "Files…" }).waitFor();
  return page.locator(".draft .menu-item");
}

/** Closes the tab as its user would, and tells whether the page asked first. If it did, the tab stays. */
export async function asksBeforeClosing(page: Page): Promise<boolean> {
  const asked = new Promise<boolean>((resolve) => {
    page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(true)));
    page.once("close", () => resolve(false));
  });
  await page.close({ runBeforeUnload: true });
  return asked;
}
