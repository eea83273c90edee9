import { readdirSync, readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { parse } from "yaml";
import { SECRET } from "./support/links";
import { test } from "./support/playground";

const EXAMPLES = readdirSync("static/examples").map((file) => parse(readFileSync(`static/examples/${file}`, "utf8")));
/** The findings by which the API server refuses what the policies have made. */
const REFUSALS = ["schema", "immutable", "denied"];

test("the gallery loads when it is opened, and can be searched", async ({ page, playground }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("./");
  await playground.expectOutcome("mutated");
  expect(fetched.filter((url) => url.includes("/examples/"))).toEqual([expect.stringContaining("first-policy")]);

  await page.getByRole("button", { name: "Examples" }).click();
  const cards = page.locator(".cards button");
  await expect(cards).toHaveCount(EXAMPLES.length);
  await page.keyboard.type("no such words");
  await expect(page.getByText("No example has those words")).toBeVisible();
  await page.getByRole("searchbox").fill("GATEKEEPER prune");
  await expect(cards).toHaveCount(1);
  await cards.click();
  await expect(playground.editor("Policy")).toContainText("ModifySet");

  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: "Start empty" }).click();
  await expect(playground.verdict).toContainText("Paste a policy");
  await expect(page.getByRole("checkbox", { name: "Show server changes" })).not.toBeChecked();
});

test("the gallery finds an example by the kinds of its policies", async ({ page, playground }) => {
  await playground.open("first-policy");
  await page.getByRole("button", { name: "Examples" }).click();
  const card = (title: string) => page.locator(".cards").getByText(title, { exact: true });
  for (const kind of ["MutatingAdmissionPolicy", "MutatingPolicy", "AssignImage", "ClusterPolicy"]) {
    await page.getByRole("searchbox").fill(kind);
    const mark = kind === "ClusterPolicy" ? /^kind: ClusterPolicy$|_cluster_policy_/m : RegExp(`^kind: ${kind}$`, "m");
    const examples = EXAMPLES.filter(({ scenario }) => mark.test(scenario.policies));
    expect(examples).not.toEqual([]);
    for (const { scenario } of examples) await expect(card(scenario.title)).toBeVisible();
  }
});

test("each example shows what it expects, from the page's own files alone", async ({
  page,
  playground,
  context,
  baseURL,
}) => {
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(request.url()));
  await page.goto("./");
  for (const { scenario, expect: expected } of EXAMPLES) {
    await page.getByRole("button", { name: "Examples" }).click();
    await page.locator(".cards").getByText(scenario.title, { exact: true }).click();
    await expect(page.getByRole("heading", { name: scenario.title })).toBeVisible();
    const isRefused = expected.pod?.refused || expected.findings?.some((code: string) => REFUSALS.includes(code));
    const outcome = isRefused ? "failed" : expected.outcome;
    await (outcome ? playground.expectOutcome(outcome) : playground.settled());
    for (const code of expected.findings ?? []) await expect(playground.remark(code).first()).toBeAttached();
  }
  expect(fetched).toContainEqual(expect.stringMatching(/engine-\w+\.wasm$/));
  expect(fetched.filter((url) => !url.startsWith(baseURL as string) && !url.startsWith("blob:"))).toEqual([]);
});

test("the Content-Security-Policy stops a request to another origin", async ({ page, baseURL }) => {
  await page.goto("./");
  const directive = page.evaluate(
    (address) =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(address).then(() => resolve("nothing"), Boolean);
      }),
    (baseURL as string).replace("127.0.0.1", "localhost"),
  );
  expect(await directive).toBe("connect-src");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the menus and the embed are accessible in the ${colorScheme} theme`, async ({ page, playground }) => {
    const faults = async (part: string) => {
      const { violations } = await new AxeBuilder({ page }).include(part).analyze();
      return violations.filter(({ impact }) => impact === "serious" || impact === "critical").map(({ id }) => id);
    };
    await page.emulateMedia({ colorScheme });
    await playground.open({ cluster: SECRET });
    for (const name of ["Examples", "Open", "Share"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.locator(":popover-open .menu-item").first()).toBeVisible();
      expect(await faults(".top-bar")).toEqual([]);
      await page.keyboard.press("Escape");
    }
    await playground.open("first-mutation&embed");
    expect(await faults(".top-bar")).toEqual([]);
  });
}
