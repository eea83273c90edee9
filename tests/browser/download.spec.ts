import { expect, type Page, type Route } from "@playwright/test";
import { FEATURED } from "../../scripts/site";
import { BUDGET_BYTES, bytesBeforeFirstResult } from "./support/budget";
import { linkTo, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const REST = /engine-\w+-rest\.wasm\.xz$/;
/** Hashing is not among what policies commonly do. */
const RARE = { policies: addTeam({ team: "\"{{ truncate(sha256('a'), `8`) }}\"" }), resources: pod("web") };

function partsFetched(page: Page): string[] {
  const parts: string[] = [];
  page
    .context()
    .on("request", (request) => parts.push(...(/(?<=engine-\w+-)\w+(?=\.wasm\.xz$)/.exec(request.url()) ?? [])));
  return parts;
}

test("a first visit stays within the budget", async ({ page, playground, baseURL }) => {
  const bytes = await bytesBeforeFirstResult(page, baseURL as string);
  await playground.expectOutcome("mutated");
  expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
});

for (const name of FEATURED) {
  test(`${name} needs only the core and its family's part, within the budget`, async ({ page, baseURL }) => {
    const parts = partsFetched(page);
    expect(await bytesBeforeFirstResult(page, `${baseURL}#example=${name}`)).toBeLessThanOrEqual(BUDGET_BYTES);
    expect(parts).toEqual(["core", expect.stringMatching(/classic|cel|gatekeeper/)]);
  });
}

test("a policy that needs more gets the other parts, each once, and its result", async ({ page, playground }) => {
  const parts = partsFetched(page);
  await playground.open(RARE);
  await expect(playground.added).toContainText(["team: ca978112"]);
  expect(parts.sort()).toEqual(["cel", "classic", "core", "gatekeeper", "rest"]);
});

test("the other parts load when the user comes to edit", async ({ page, playground }) => {
  const parts = partsFetched(page);
  await playground.open("first-mutation");
  await playground.editor("Policy").focus();
  await expect.poll(() => parts).toContain("rest");
  await playground.paste("Policy", RARE.policies);
  await expect(playground.added).toContainText(["team: ca978112"]);
});

const MISHAPS: Record<string, (route: Route) => Promise<void>> = {
  "is missing": (route) => route.fulfill({ status: 404 }),
  "is empty": (route) => route.fulfill({ body: "" }),
  "is a page instead": (route) => route.fulfill({ body: "<!doctype html><title>Sign in</title>" }),
  "is cut short": async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 5000) }),
};

for (const [mishap, answer] of Object.entries(MISHAPS)) {
  test(`a part that ${mishap} is reported, and the next edit tries again`, async ({ playground, context }) => {
    await context.route(REST, answer);
    await playground.open(RARE);
    await expect(playground.verdict).toContainText("could not be loaded");
    await playground.expectOutcome("invalid");
    await context.unroute(REST);
    await playground.paste("Resource", pod("kept"));
    await expect(playground.added).toContainText(["team: ca978112"]);
  });
}

test("a slow download is not taken for a hang", async ({ page, playground, context }) => {
  await page.clock.install();
  const held = new Promise<() => Promise<void>>((hold) => context.route(REST, (route) => hold(() => route.continue())));
  await page.goto(linkTo(RARE));
  const release = await held;
  await page.clock.runFor(60_000);
  await release();
  await playground.expectOutcome("mutated");
});

test("a trap in the whole engine is reported, and not tried for ever", async ({ playground, context }) => {
  // With another part in its place, the functions of the rest still trap.
  await context.route(REST, (route) => route.continue({ url: route.request().url().replace("-rest", "-cel") }));
  await playground.open(RARE);
  await expect(playground.verdict).toContainText("The engine stopped, and was restarted");
  await playground.paste("Policy", addTeam({ team: "kept" }));
  await expect(playground.added).toContainText(["team: kept"]);
});
