// Times the search for a difference between pairs of policies, natively and in the page. See docs/exploring.md.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import config from "../playwright.config";
import { ANSWERED } from "../tests/browser/support/budget";
import { linkTo } from "../tests/browser/support/playground";
import { DIST, serve } from "../tests/browser/support/server";

const PAIRS = process.env.MUTALAB_PAIRS;
const CLI = join(process.env.CARGO_TARGET_DIR ?? "target", "release", "mutalab");

interface Search {
  seconds: number;
  differs: boolean;
}

function natively(folder: string): Search {
  const start = performance.now();
  const flags = ["explore", "-p", join(folder, "classic.yaml"), "--compare", join(folder, "cel.yaml"), "-o", "json"];
  const { counterexamples } = JSON.parse(spawnSync(CLI, flags, { encoding: "utf8" }).stdout);
  const differs = counterexamples.some(({ kind }: { kind: string }) => kind === "differs");
  return { seconds: (performance.now() - start) / 1000, differs };
}

/** From the click to the outcome, in a page that has fetched all its files. */
async function inPage(page: Page, site: string, folder: string): Promise<Search> {
  const [policies, compare] = ["classic.yaml", "cel.yaml"].map((name) => readFileSync(join(folder, name), "utf8"));
  // The page offers no search for a policy that Kyverno refuses for want of a permission.
  const setup = { kyverno: { permissions: "all" } };
  await page.goto(new URL(linkTo({ policies, compare, setup }), site).href);
  await page.reload();
  await page.waitForSelector(ANSWERED);
  await page.waitForResponse(/toolbox-\w+\.wasm$/);
  const start = performance.now();
  await page.getByRole("button", { name: "Find inputs on which they differ" }).click();
  await page.waitForSelector('.search[aria-busy="false"]', { timeout: 0 });
  const seconds = (performance.now() - start) / 1000;
  return { seconds, differs: (await page.locator('[data-counterexample="differs"]').count()) > 0 };
}

function row(title: string, searches: Search[]): void {
  const times = searches.map(({ seconds }) => seconds).toSorted((a, b) => a - b);
  const [median, slowest] = [times[Math.floor(times.length / 2)], times.at(-1)].map((it) => it?.toFixed(2));
  const found = searches.filter(({ differs }) => differs).length;
  console.log(`| ${title} | ${found} of ${times.length} differ; median ${median} s, slowest ${slowest} s |`);
}

if (PAIRS) {
  const folders = readdirSync(PAIRS)
    .map((name) => join(PAIRS, name))
    .filter((it) => existsSync(join(it, "cel.yaml")));
  row("A search, natively", folders.map(natively));
  const [browser, site] = [await chromium.launch(config.use?.launchOptions), await serve(DIST)];
  const page = await browser.newPage({ serviceWorkers: "block" });
  const searches: Search[] = [];
  for (const folder of folders) searches.push(await inPage(page, site.url, folder));
  row("A search, in the page", searches);
  await browser.close();
  site.close();
} else {
  console.log("| A search | not measured, since MUTALAB_PAIRS is not set |");
}
