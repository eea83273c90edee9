import { expect, type Page } from "@playwright/test";
import { TOOLBOX } from "./support/budget";
import { choose } from "./support/links";
import { test } from "./support/playground";
import { serveReleases } from "./support/release";
import { addTeam } from "./support/samples";
import { DIST, serve } from "./support/server";

test.use({ serviceWorkers: "allow" });

const keepsOnlyNext = (page: Page) =>
  expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/ next$/)]);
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

for (const where of ["before the headers", "in the body"] as const) {
  test(`a network that stalls ${where} is given up on`, async ({ page, playground }) => {
    const site = await serve(DIST);
    await page.goto(site.url);
    await isControlled(page);
    site.stall(where);

    await page.goto("about:blank");
    await page.goto(`${site.url}#example=kyverno-config-map`);
    await expect(playground.added).toContainText(["owner: storefront"]);
    site.close();
  });
}

test("a reload picks up a new release, which replaces the old one offline, and keeps the work", async ({
  page,
  playground,
}) => {
  const site = await serveReleases();
  await page.goto(site.url);
  await isControlled(page);
  await playground.paste("Policy", addTeam({ team: "mine" }));

  site.releaseNext();
  const expectNextRelease = async () => {
    await page.reload();
    await expect(page.locator("body")).toHaveCSS("--release", "next");
    await expect(playground.added).toContainText(["team: mine"]);
  };
  await expectNextRelease();
  await keepsOnlyNext(page);
  site.close();
  await expectNextRelease();
});

for (const serviceWorkers of ["allow", "block"] as const) {
  test.describe(`where browsers ${serviceWorkers} the service worker`, () => {
    test.use({ serviceWorkers });

    test("a tab that is open across a release keeps its own modules", async ({ page, playground, context }) => {
      const site = await serveReleases();
      const toolbox = page.waitForResponse(TOOLBOX);
      await page.goto(site.url);
      await playground.paste("Policy", addTeam({ team: "before" }));
      await (await toolbox).finished();
      if (serviceWorkers === "allow") await isControlled(page);

      site.releaseNext();
      const other = await context.newPage();
      await other.goto(site.url);
      await expect(other.locator("body")).toHaveCSS("--release", "next");
      if (serviceWorkers === "allow") await keepsOnlyNext(other);
      await other.close();

      const fetched: string[] = [];
      page.on("request", (request) => fetched.push(request.url()));
      await page.workers()[0].evaluate(() => {
        self.onmessage = () => reportError(new Error("trap"));
      });
      await playground.paste("Policy", addTeam({ team: "lost" }));
      await expect(playground.verdict).toContainText("restarted");
      await playground.paste("Policy", addTeam({ team: "after" }));
      await expect(playground.added).toContainText(["team: after"]);
      await Promise.all([page.waitForEvent("download"), choose(page, "Share", "Save as test")]);
      expect(fetched.filter((address) => /\.(js|wasm)$/.test(address))).toEqual([]);
      site.close();
    });
  });
}
