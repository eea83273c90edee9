import { expect, type Route } from "@playwright/test";
import { ENGINE, holdEngine } from "./support/budget";
import { linkTo, test } from "./support/playground";
import { addTeam, celPolicy, pod, setLabel } from "./support/samples";

const SCENARIO = { policies: addTeam(), resources: pod("web") };

test("the engine's download waits for the page's", async ({ page, playground }) => {
  await playground.open(SCENARIO);
  const [own, engine] = await page.evaluate(() =>
    performance.getEntriesByType("resource").flatMap((entry) => (entry.name.endsWith(".wasm") ? [entry.toJSON()] : [])),
  );
  expect(engine.name).toMatch(ENGINE);
  expect(engine.startTime).toBeGreaterThanOrEqual(own.responseEnd);
});

const MISHAPS: Record<string, (route: Route) => Promise<void>> = {
  "is unreachable": (route) => route.abort(),
  "is missing": (route) => route.fulfill({ status: 404 }),
  "is a page instead": (route) => route.fulfill({ body: "<!doctype html><title>Sign in</title>" }),
  "is cut short": async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 5000) }),
};

for (const [mishap, answer] of Object.entries(MISHAPS)) {
  test(`an engine that ${mishap} is reported, and the next edit tries again`, async ({ playground, context }) => {
    await context.route(ENGINE, answer);
    await playground.open(SCENARIO);
    await expect(playground.verdict).toContainText("could not be loaded");
    await playground.expectOutcome("invalid");
    await context.unroute(ENGINE);
    await playground.paste("Resource", pod("kept"));
    await expect(playground.added).toContainText(["team: payments"]);
  });
}

test("a slow download is not taken for a hang", async ({ page, playground }) => {
  await page.clock.install();
  const release = await holdEngine(page);
  await Promise.all([page.waitForEvent("worker"), page.goto(linkTo(SCENARIO))]);
  await page.clock.runFor(60_000);
  release();
  await playground.expectOutcome("mutated");
});

const nested = (open: string, inner: string, close: string, levels: number) =>
  open.repeat(levels) + inner + close.repeat(levels);
const DEEPEST = {
  YAML: { ...SCENARIO, resources: `${pod("web")}extra: ${nested("{a: ", "1", "}", 98)}\n` },
  CEL: { ...SCENARIO, policies: celPolicy(setLabel(nested("string(", '"payments"', ")", 90))) },
  JMESPath: { ...SCENARIO, policies: addTeam({ team: `"{{ ${nested("to_string(", "'payments'", ")", 60)} }}"` }) },
};

for (const [language, scenario] of Object.entries(DEEPEST)) {
  test(`the stack holds ${language} that is nested almost to the limit`, async ({ playground }) => {
    await playground.open(scenario);
    await expect(playground.added).toContainText(["team: payments"]);
  });
}
