// The cluster around the policies: its setup, and what its API server adds.
import { expect } from "@playwright/test";
import { addressHolds, scenarioIn } from "./support/links";
import { test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const scenario = { policies: addTeam(), resources: pod("web") };

test("the Setup tab shows a link's setup, completes and checks its fields, and is part of the link", async ({
  page,
  playground,
}) => {
  await playground.open({ ...scenario, setup: { kyverno: { permissions: "all" } } });
  await playground.tab("Resource", "Setup in use");
  await expect(playground.editor("Setup")).toContainText("permissions: all");
  await playground.type("Setup", "eng");
  await page.getByRole("option", { name: /^engineOnly/ }).waitFor();
  await expect(page.getByRole("tab", { name: "Setup has an error" })).toBeVisible();

  await playground.paste("Setup", "engineOnly: true\n");
  await addressHolds(page, "engineOnly");
  expect(scenarioIn(page.url()).setup).toBe("engineOnly: true\n");
  await playground.tab("Resource", "Mocks");
  await page.getByRole("button", { name: "Engine only" }).click();
  await expect(playground.editor("Setup")).toBeVisible();
});

test("the top bar tells what Request says of the server's changes", async ({ page, playground }) => {
  const shown = page.getByRole("checkbox", { name: "Show server changes" });
  await playground.open({ ...scenario, request: "defaults: true\n" });
  await expect(shown).toBeChecked({ indeterminate: true });
  await shown.click();
  await playground.tab("Resource", "Request");
  await expect(playground.editor("Request")).toContainText(/defaults: true.*plugins: true/);
  await shown.uncheck();
  await expect(playground.editor("Request")).toContainText(/defaults: hidden.*plugins: hidden/);

  for (const [request, label] of [
    ["plugins: false", "Plugins off"],
    ["defaults: false", "Defaults off"],
    ["defaults: false\nplugins: false", "Defaults and plugins off"],
  ]) {
    await playground.paste("Request", request);
    await expect(page.getByRole("button", { name: label, exact: true })).toBeVisible();
    await expect(shown).toHaveCount(0);
  }
  await playground.paste("Request", "");
  await expect(shown).not.toBeChecked();
});
