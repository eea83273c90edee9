import { mkdirSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { ENGINE, holdEngine } from "./support/budget";
import { BLOCKS, expectExample, READINGS } from "./support/embeds";
import { addressHolds, notice, scenarioIn } from "./support/links";
import { MARKUP, plainBlock, TABS } from "./support/markup";
import { test } from "./support/playground";
import { serveReleases } from "./support/release";
import { addTeam, pod } from "./support/samples";
import { DIST, type Site, serve } from "./support/server";

let mutalab: Site;
let docs: Site;

function example(index: number) {
  const block = index % 2 ? MARKUP.Docusaurus : plainBlock;
  const policy = block(`# mutalab: policy Example ${index}\n${addTeam({ team: `team-${index}` })}`);
  return `<h2>Example ${index}</h2>${policy}${block(`# mutalab: resource\n${pod("web")}`)}${block("# mutalab: result\nkind: Pod\n")}`;
}

async function openDocs(page: Page, body: string) {
  const folder = test.info().outputPath("docs");
  mkdirSync(folder, { recursive: true });
  const style = "body { margin: 0 } .dark { color: oklch(0.9 0 0); background: #111 }";
  writeFileSync(
    `${folder}/index.html`,
    `<!doctype html><style>${style}</style><script src="${mutalab.url}embed.js"></script>${body}`,
  );
  docs = await serve(folder);
  await page.goto(docs.url.replace("127.0.0.1", "localhost"));
}

const embed = (page: Page, index: number) => page.frameLocator(`iframe[title="Mutalab: Example ${index}"]`);

async function scrollTo(page: Page, index: number) {
  await page.getByRole("heading", { name: `Example ${index}` }).evaluate((heading) => heading.scrollIntoView());
  await expect(embed(page, index).locator("ins")).toContainText([`team: team-${index}`]);
}

async function rewritePolicy(page: Page, index: number, text: string) {
  const editor = embed(page, index).getByRole("textbox", { name: "Policy", exact: true });
  await expect(editor).toHaveAccessibleDescription(/Tab indents/);
  await editor.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test.use({ viewport: { width: 700, height: 800 } });
test.beforeEach(async () => {
  mutalab = await serve(DIST);
});
test.afterEach(() => {
  mutalab.close();
  docs?.close();
});

test("ten embeds load when scrolled to, fit their content, and share one engine", async ({ page }) => {
  const indexes = [...Array(10).keys()];
  await openDocs(page, indexes.map(example).join("") + plainBlock("kind: Unmarked"));
  await scrollTo(page, 0);
  expect(await page.locator("iframe").count()).toBeLessThan(4);
  await expect(page.getByText("team-9")).toBeVisible();

  for (const index of indexes) await scrollTo(page, index);
  await expect(page.locator("pre:visible")).toHaveText(["kind: Unmarked"]);
  expect(mutalab.requests.filter((file) => ENGINE.test(`/${file}`))).toHaveLength(1);
  expect(page.workers()).toHaveLength(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(700);

  const slack = () =>
    embed(page, 9)
      .locator("body")
      .evaluate((body) => Math.abs(innerHeight - body.offsetHeight));
  const height = () =>
    page
      .locator("iframe")
      .last()
      .evaluate((frame) => frame.clientHeight);
  await expect.poll(slack).toBeLessThan(2);
  const before = await height();
  await rewritePolicy(page, 9, addTeam({ team: "x" }) + "# more\n".repeat(20));
  await expect.poll(height).toBeGreaterThan(before);
});

test("embeds go on when the one that started the engine is removed, and new blocks are found", async ({ page }) => {
  await openDocs(page, example(0));
  await scrollTo(page, 0);
  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), example(1));
  await scrollTo(page, 1);
  await page
    .locator("iframe")
    .first()
    .evaluate((frame) => frame.remove());
  await rewritePolicy(page, 1, addTeam({ team: "survivor" }));
  await expect(embed(page, 1).locator("ins")).toContainText(["team: survivor"]);
});

test("an embed goes on when the one that started the engine is removed during the download", async ({ page }) => {
  const release = await holdEngine(page);
  const asked = page.waitForRequest(ENGINE);
  await openDocs(page, example(0));
  await asked;
  await page.evaluate((html) => document.body.insertAdjacentHTML("afterbegin", html), example(1));
  await expect(embed(page, 1).locator(".cm-content").first()).toContainText("team-1");
  await page.locator('iframe[title="Mutalab: Example 0"]').evaluate((frame) => frame.remove());
  release();
  await scrollTo(page, 1);
});

test("an embed follows the host's theme", async ({ page }) => {
  await openDocs(page, example(0));
  await scrollTo(page, 0);
  await expect(embed(page, 0).locator("html")).toHaveAttribute("data-theme", "light");
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await expect(embed(page, 0).locator("html")).toHaveAttribute("data-theme", "dark");
});

for (const [name, block] of Object.entries(MARKUP)) {
  test(`blocks are read as written from the markup of ${name}, also in a closed details`, async ({ page }) => {
    await openDocs(page, `<details><summary>Show</summary>${BLOCKS.map(block).join("")}</details>`);
    await READINGS.folded(page);
  });
}

for (const [name, tabs] of Object.entries(TABS)) {
  const [policy, resource] = BLOCKS.map(MARKUP[name]);

  test(`an example runs in a hidden tab of ${name}`, async ({ page }) => {
    await openDocs(page, tabs("Prose.", policy + resource));
    await READINGS.tabbed(page);
  });

  test(`an example that is spread over the tabs of ${name} runs, and leaves no tab empty`, async ({ page }) => {
    await openDocs(page, tabs(policy, resource));
    await READINGS.spread(page);
  });
}

test("an example whose policy is folded away takes the place of the block in view", async ({ page }) => {
  const [policy, resource] = BLOCKS.map(MARKUP.Hugo);
  await openDocs(
    page,
    `<details><summary>Show</summary>${policy}</details><div class="code-demo"><p>Prose.</p>${resource}</div>`,
  );
  await expectExample(page);
  await expect(page.getByText("Prose.")).toBeVisible();
  await page.getByText("Show").click();
  await expect(page.locator("pre:visible")).toContainText(["kind: ClusterPolicy"]);
});

test("blocks that the site draws again get one frame", async ({ page }) => {
  await openDocs(page, BLOCKS.map(plainBlock).join(""));
  await expectExample(page);
  await page.evaluate((blocks) => {
    for (const [index, pre] of document.querySelectorAll("pre").entries()) pre.outerHTML = blocks[index];
  }, BLOCKS.map(plainBlock));
  await expectExample(page);
});

test("embeds of two releases on one page do not share an engine", async ({ page }) => {
  mutalab.close();
  const site = await serveReleases();
  mutalab = site;
  await openDocs(page, example(0));
  await scrollTo(page, 0);
  site.releaseNext();
  await page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), example(1));
  await scrollTo(page, 1);
  await expect(embed(page, 1).locator("body")).toHaveCSS("--release", "next");
  expect(page.workers()).toHaveLength(2);
});

test("the blocks stay when the page of the playground cannot load", async ({ page }) => {
  await page.route("**/page_bg-*.wasm", (route) => route.abort());
  await Promise.all([page.waitForEvent("pageerror"), openDocs(page, example(0))]);
  await expect(page.locator("pre:visible")).toHaveCount(3);
  await expect(page.locator("iframe")).toBeHidden();
});

test("the blocks stay when the engine cannot load", async ({ page }) => {
  await page.route(ENGINE, (route) => route.abort());
  await openDocs(page, example(0));
  await expect(embed(page, 0).locator(".verdict")).toContainText("could not be loaded");
  // Messages keep their order, so any that the frame has sent is handled before this one.
  const heard = page.evaluate(
    () => new Promise((resolve) => addEventListener("message", ({ data }) => data === "last" && resolve(data))),
  );
  await embed(page, 0)
    .locator("body")
    .evaluate(() => parent.postMessage("last", "*"));
  await heard;
  await expect(page.locator("pre:visible")).toHaveCount(3);
  await expect(page.locator("iframe")).toBeHidden();
});

test("an embed fits its frame, leaves stored work alone, and leads to the playground", async ({ page, playground }) => {
  await playground.open({ policies: addTeam(), resources: pod("web") });
  await playground.paste("Resource", pod("mine"));
  await addressHolds(page, "mine");
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const before = await stored();

  await playground.open("kyverno-config-map&embed&theme=dark");
  await expect(page.getByRole("button", { name: "Share" })).toHaveCount(0);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(800);
  await playground.paste("Resource", pod("readers", "billing"));
  await expect(playground.added).toContainText(["owner: finance"]);
  const link = await page.getByRole("link", { name: "Open in playground" }).getAttribute("href");
  expect(scenarioIn(link as string).resources).toContain("readers");
  expect(link).not.toContain("&embed");

  await page.getByRole("button", { name: "Reset" }).click();
  await expect(playground.added).toContainText(["owner: storefront"]);
  await page.goto("./#v1=cut&embed");
  await expect(notice(page)).toContainText("damaged");
  await page.reload();
  await expect(notice(page)).toContainText("damaged");
  await expect(playground.editor("Resource")).not.toContainText("mine");
  expect(await stored()).toBe(before);
});
