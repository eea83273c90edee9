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

test("a refused resource is not counted as mutated", async ({ playground }) => {
  const refused = ["one", "two"].map((name) => `${pod(name)}  restartPolicy: Sometimes\n`);
  await playground.open({ policies: addTeam(), resources: [...refused, pod("three")].join("---\n") });
  await expect(playground.result.locator(".chip")).toHaveText(["2 refused", "1 mutated"]);
});

test("an edit of the result does not undo later edits of the inputs", async ({ page, playground }) => {
  const wanted = page.getByRole("textbox", { name: "The result that you want" });
  await playground.open({ policies: addTeam({ team: "first" }), resources: pod("web") });
  await playground.tab("Result", "Object");
  await playground.accept("Edit the result");
  await playground.paste("Policy", addTeam({ team: "second" }));
  await expect(wanted).toHaveValue(/team: second/);

  await wanted.fill(`${await wanted.inputValue()}  hostname: mine\n`);
  await playground.paste("Policy", addTeam({ team: "third" }));
  await playground.paste("Resource", pod("renamed").replace("1.27", "1.28"));
  await expect(wanted).toHaveValue(/hostname: mine/);
  await playground.accept("Write the mutation");
  await expect(playground.verdict).toContainText("my-edit-1");
  await playground.tab("Result", "Diff");
  await expect(playground.added).toHaveText([/team: third/, /hostname: mine/]);
  await expect(playground.removed).toHaveCount(0);
});

test("each resource keeps its own edit of the result", async ({ page, playground }) => {
  const wanted = page.getByRole("textbox", { name: "The result that you want" });
  await playground.open({ policies: addTeam(), resources: MANY });
  await playground.tab("Result", "Object");
  await playground.accept("Edit the result");
  await wanted.fill(`${await wanted.inputValue()}  hostname: mine\n`);
  await playground.result.getByRole("option").nth(1).click();
  await playground.accept("Edit the result");
  await expect(wanted).toHaveValue(/name: web-1/);
  await playground.result.getByRole("option").first().click();
  await expect(wanted).toHaveValue(/name: web-0.*hostname: mine/s);
});

test("the list of resources uses the room, and keeps namespaces whole", async ({ page, playground }) => {
  const resources = MANY.replaceAll("web-", "a-rather-long-name-of-pod-").replaceAll("bank", "bank-production-eu");
  await page.setViewportSize({ width: 1440, height: 900 });
  await playground.open({ policies: addTeam(), resources });
  const rows = playground.result.getByRole("option");
  await expect(rows.nth(11)).toBeInViewport();
  for (const width of [1440, 950, 320]) {
    await page.setViewportSize({ width, height: 700 });
    const parts = rows.first().locator("b, .tag");
    expect(await parts.evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth))).toEqual([0, 0]);
  }
});

test("the selected step and its tabs stay in view when the window shrinks", async ({ page, playground }) => {
  await playground.open("foreach-descending");
  await playground.tab("Result", "Trace");
  await page.getByRole("tree").press("End");
  await playground.settled();
  await page.setViewportSize({ width: 950, height: 700 });
  await expect(page.getByRole("treeitem", { selected: true })).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByRole("tablist", { name: "Step tabs" })).toBeInViewport({ ratio: 0.9 });
  expect((await page.getByRole("tree").boundingBox())?.height).toBeGreaterThan(150);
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
  expect((await page.getByRole("tablist", { name: "Resource tabs" }).boundingBox())?.height).toBeLessThan(40);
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
