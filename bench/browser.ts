// The browser's benchmarks, against dist/. See docs/performance.md.
import { readdirSync, readFileSync } from "node:fs";
import { basename, delimiter } from "node:path";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "@playwright/test";
import { parse } from "yaml";
import config from "../playwright.config";
import { caseFiles } from "../scripts/cases";
import { ANSWERED, bytesBeforeResult, bytesBeforeTyping } from "../tests/browser/support/budget";
import { DIST, serve } from "../tests/browser/support/server";

const CASES = (process.env.MUTALAB_CORPUS ?? "tests/cases").split(delimiter);
const COLD_OPENS = 5;
const EDITS_PER_EXAMPLE = 5;

function percentile(values: number[], share: number): string {
  const sorted = values.toSorted((a, b) => a - b);
  return `${sorted[Math.ceil(sorted.length * share) - 1]?.toFixed(1)} ms`;
}

const spread = (values: number[]): string => `p50 ${percentile(values, 0.5)}, p95 ${percentile(values, 0.95)}`;

const scenarios: object[] = CASES.flatMap(caseFiles).map((file) => parse(readFileSync(file, "utf8")).scenario);
const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000)} KB`;

async function inNewPage<T>(browser: Browser, work: (page: Page) => Promise<T>): Promise<T> {
  const context = await browser.newContext({ serviceWorkers: "block" });
  const answer = await work(await context.newPage());
  await context.close();
  return answer;
}

async function coldOpen(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  const drawn = await page.waitForFunction(
    (selector) => document.querySelector(selector) && performance.now(),
    ANSWERED,
  );
  return Number(await drawn.jsonValue());
}

/** Each case once to warm up, and once timed. */
async function engine(page: Page, url: string): Promise<string> {
  await page.goto(`${url}package.json`);
  const times = await page.evaluate(
    async ([module, texts]): Promise<number[]> => {
      const { evaluate } = await import(module);
      for (const text of texts) evaluate(JSON.parse(text));
      return texts.map((text) => {
        const start = performance.now();
        evaluate(JSON.parse(text));
        return performance.now() - start;
      });
    },
    [`${url}browser.js`, scenarios.map((scenario) => JSON.stringify(scenario))] as const,
  );
  return `${spread(times)} (${times.length} cases)`;
}

/** From `keydown` to the frame after its answer. */
async function edits(page: Page, url: string): Promise<string> {
  const times: number[] = [];
  const longTasks: number[] = [];
  await page.exposeFunction("reportLongTask", (duration: number) => longTasks.push(duration));
  for (const file of caseFiles("static/examples")) {
    await page.goto("about:blank");
    await page.goto(`${url}#example=${basename(file, ".yaml")}`);
    await page.waitForSelector(ANSWERED);
    await page.getByRole("textbox", { name: "Policy", exact: true }).press("ControlOrMeta+End");
    await page.waitForLoadState("networkidle");
    await page.evaluate(
      'new PerformanceObserver((tasks) => tasks.getEntries().forEach((it) => reportLongTask(it.duration))).observe({ type: "longtask" })',
    );
    for (let edit = 0; edit < EDITS_PER_EXAMPLE; edit++) {
      const watch = await page.evaluateHandle(watchOneEdit, ANSWERED);
      await page.keyboard.type("#");
      times.push(await watch.evaluate(({ elapsed }) => elapsed));
    }
  }
  return `${spread(times)}; ${longTasks.length} main-thread tasks over 50 ms in ${times.length} edits`;
}

function watchOneEdit(answered: string): { elapsed: Promise<number> } {
  let start = 0;
  document.addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
  const elapsed = new Promise<number>((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(answered)) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - start));
    }).observe(document.body, { subtree: true, attributeFilter: ["data-outcome"] });
  });
  return { elapsed };
}

const browser = await chromium.launch(config.use?.launchOptions);
const [site, npm] = [await serve(DIST), await serve("build/npm")];
const row = (title: string, figure: string): void => console.log(`| ${title} | ${figure} |`);

const opens: number[] = [];
while (opens.length < COLD_OPENS) opens.push(await inNewPage(browser, (page) => coldOpen(page, site.url)));
row("Cold open to first result", percentile(opens, 0.5));
row("Engine, from text, trace and checks on", await inNewPage(browser, (page) => engine(page, npm.url)));
row("Edit to drawn result", await inNewPage(browser, (page) => edits(page, site.url)));
const measures = { "the page can be typed in": bytesBeforeTyping, "the first result": bytesBeforeResult };
for (const [moment, measure] of Object.entries(measures)) {
  row(`Fetched before ${moment}, gzip`, kilobytes(await inNewPage(browser, (page) => measure(page, site.url))));
}
for (const file of readdirSync(DIST).filter((name) => name.endsWith(".wasm"))) {
  row(`\`${file}\``, kilobytes(gzipSync(readFileSync(`${DIST}/${file}`), { level: 9 }).length));
}

await browser.close();
site.close();
npm.close();
