// Everyday jobs, done as a new user would.
import { expect } from "@playwright/test";
import { test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const MANY = Array.from({ length: 30 }, (_, index) => pod(`web-${index}`, index % 2 ? "shop" : "bank")).join("---\n");

test("many results are counted, named with their namespaces, and copied at once", async ({ page, playground }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const warned =
    "{apiVersion: v1, kind: Namespace, metadata: {name: bank, labels: {pod-security.kubernetes.io/warn: restricted}}}";
  await playground.open({ policies: addTeam(), resources: MANY, cluster: warned });
  await expect(page.getByRole("button", { name: "30 mutated" })).toBeVisible();
  await expect(page.getByRole("button", { name: "15 with a catch" })).toBeVisible();
  await expect(playground.result.getByRole("option").first()).toContainText("bank");

  await page.getByRole("button", { name: "Copy all mutated objects" }).click();
  await expect(page.getByText("Copied.")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied.match(/team: payments/g)).toHaveLength(30);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download all mutated objects" }).click();
  expect((await download).suggestedFilename()).toBe("resources.yaml");
});

test("the result of many resources has room in a low window", async ({ page, playground }) => {
  for (const size of [
    { width: 950, height: 700 },
    { width: 844, height: 390 },
  ]) {
    await page.setViewportSize(size);
    await playground.open({ policies: addTeam(), resources: MANY });
    const panel = await playground.result.getByRole("tabpanel").boundingBox();
    expect(panel?.height).toBeGreaterThanOrEqual(120);
    await playground.added.first().scrollIntoViewIfNeeded();
    await expect(playground.added.first()).toBeInViewport();
    // A trial click fails if the list covers the button.
    await playground.result.locator(".tally button").last().click({ trial: true });
  }
});

test("at 320 pixels nothing is cut off, and each target has 24 pixels", async ({ page, playground }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await playground.open("finding-schema");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  const faults = await page
    .locator("button:visible, summary:visible, input:not([type=checkbox]):visible, .switch:visible, a:visible")
    .evaluateAll((targets) =>
      targets
        .filter((target) => {
          const { width, height, right } = target.getBoundingClientRect();
          return width < 24 || height < 24 || right > 320;
        })
        .map((target) => target.outerHTML),
    );
  expect(faults).toEqual([]);
});

test("the top bar and a Request with an error leave each other alone", async ({ page, playground }) => {
  await playground.open({ policies: addTeam(), resources: pod("web"), request: "operation: UPDATE # mine\n" });
  const user = page.getByRole("textbox", { name: "as user" });
  await user.pressSequentially("system:node: #1");
  await playground.settled();
  await playground.type("Request", "\nnonsense: [", "at once");
  await expect(user).toBeDisabled();
  await expect(user).toHaveValue("system:node: #1");
  await expect(page.getByRole("radio", { name: "UPDATE" })).toBeChecked();
  await expect(playground.editor("Request")).toContainText(/# mine.*username: "system:node: #1".*nonsense: \[/);
});

test("an update shows how the resource differs from its old object", async ({ playground }) => {
  const oldObject = pod("web", "shop", "{app: old}");
  await playground.open({ policies: addTeam(), resources: pod("web"), oldObject, request: { operation: "UPDATE" } });
  await expect(playground.removed).toHaveText([/app: old/]);
  await playground.result.getByRole("button", { name: "Old object" }).click();
  await expect(playground.editor("Old object")).toBeVisible();
});

test("the selected step stays selected when an edit shifts the trace", async ({ page, playground }) => {
  await playground.open("first-mutation");
  await playground.tab("Result", "Trace");
  await page
    .getByRole("treeitem", { name: /limit-memory/ })
    .first()
    .click();
  await playground.paste("Request", "defaults: false\nplugins: false");
  await expect(page.getByRole("treeitem", { selected: true })).toContainText("limit-memory");
});

test("an empty Policy pane offers a policy of each dialect", async ({ playground }) => {
  await playground.open({ resources: pod("web") });
  await playground.accept("Start a ClusterPolicy");
  await expect(playground.added).toHaveText([/team: payments/]);
});

test("a browser that is too old gets a message", async ({ page }) => {
  await page.route(/app-\w+\.css$/, async (route) => {
    const styles = await (await route.fetch()).text();
    await route.fulfill({ contentType: "text/css", body: styles.replaceAll("light-dark", "unknown") });
  });
  await page.addInitScript(() => Object.assign(CSS, { supports: () => false }));
  await page.goto("./");
  await expect(page.getByText("Mutalab needs a newer browser")).toBeVisible();
});
