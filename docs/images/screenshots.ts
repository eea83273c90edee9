// Takes the pictures in this folder from dist/: npx playwright test -c docs/images
import { expect } from "@playwright/test";
import { test } from "../../tests/browser/support/playground";
import { pod } from "../../tests/browser/support/samples";

const to = (name: string): { path: string } => ({ path: `${import.meta.dirname}/${name}.png` });

test("playground", async ({ playground, page }) => {
  await playground.open("first-mutation");
  await expect(playground.verdict).toContainText("is mutated");
  await page.screenshot(to("playground"));
});

test("finding", async ({ playground, page }) => {
  await playground.open("spot-affinity");
  await playground.accept(/Policy line/);
  await page.screenshot(to("finding"));
});

test("trace", async ({ playground, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await playground.open("foreach-descending");
  await playground.result.locator("button.blame").click();
  await page.getByRole("textbox", { name: "Scratch expression" }).fill("element.name");
  await playground.settled();
  await page.locator(".variable", { hasText: "request.name" }).hover();
  await expect(page.getByRole("tooltip")).toBeVisible();
  await page.screenshot(to("trace"));
});

test("compare", async ({ playground, page }) => {
  await playground.open("kyverno-compare-rewrite");
  const pods = [pod("checkout"), pod("search", "shop", "{team: discovery}"), pod("basket")];
  await playground.paste("Resource", pods.join("---\n"));
  await playground.tab("Policy", "Compare");
  await playground.result.getByRole("option", { name: /search/ }).click();
  await playground.accept("See where");
  await page.screenshot(to("compare"));
});
