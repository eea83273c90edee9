import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/playground";
import { addTeam } from "./support/samples";
import { DIST, serve } from "./support/server";

test.use({ serviceWorkers: "allow" });

const keptReleases = (page: Page) => page.evaluate(() => caches.keys());
const isControlled = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("after one visit the page and the gallery work offline", async ({ page, playground }) => {
  const site = await serve(DIST);
  await page.goto(site.url);
  await isControlled(page);
  site.close();

  await page.goto("about:blank");
  await page.goto(`${site.url}?from=chat#example=kyverno-config-map`);
  await expect(playground.added).toContainText(["owner: storefront"]);
  await playground.paste("Policy", addTeam({ team: "offline" }));
  await expect(playground.added).toContainText(["team: offline"]);
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: "Remove a flag" }).click();
  await expect(playground.editor("Policy")).toContainText("ModifySet");
});

test("a reload picks up a new release, which replaces the old one offline, and keeps the work", async ({
  page,
  playground,
}, info) => {
  const folder = info.outputPath("site");
  cpSync(DIST, folder, { recursive: true });
  const site = await serve(folder);
  await page.goto(site.url);
  await isControlled(page);
  await playground.paste("Policy", addTeam({ team: "mine" }));
  const [old] = await keptReleases(page);

  for (const file of readdirSync(folder).filter((name) => name.endsWith(".css"))) {
    appendFileSync(`${folder}/${file}`, "body{--release:next}");
  }
  const worker = `${folder}/service-worker.js`;
  writeFileSync(worker, readFileSync(worker, "utf8").replace(old.split(" ").at(-1) as string, "next"));
  const expectNextRelease = async () => {
    await page.reload();
    await expect(page.locator("body")).toHaveCSS("--release", "next");
    await expect(playground.added).toContainText(["team: mine"]);
  };
  await expectNextRelease();
  await expect.poll(() => keptReleases(page)).toEqual([expect.stringMatching(/ next$/)]);
  site.close();
  await expectNextRelease();
});
