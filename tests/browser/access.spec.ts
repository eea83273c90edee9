// Keyboard, screen readers, themes, small screens, and markup in the input.
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/playground";
import { addTeam, assign, pod } from "./support/samples";

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open("spot-affinity");
    await expectAccessible(page);

    await playground.open("foreach-descending");
    await playground.result.locator("button.blame").click();
    await page.getByRole("textbox", { name: "Scratch expression" }).fill("element");
    await playground.settled();
    await expectAccessible(page);

    const resources = `${pod("a")}---\n${pod("b")}`;
    await playground.open({ policies: addTeam(), compare: assign(), resources, request: { operation: "UPDATE" } });
    await playground.accept(/old object/i);
    await playground.tab("Result", "Compare");
    await expectAccessible(page);

    await playground.paste("Policy", "a: b: c");
    await expectAccessible(page);
  });
}

test("the theme switches, and is remembered", async ({ playground, page }) => {
  await playground.open({ policies: assign(), resources: pod("web") });
  await expect(playground.result).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.reload();
  await expect(playground.result).toHaveCSS("background-color", "rgb(22, 23, 29)");
});

test("the keyboard leaves an editor, resizes the panes, and goes from a line to its step", async ({
  playground,
  page,
}) => {
  await playground.open({ policies: assign(), resources: pod("web") });
  // No typing first: a pending completion would take the Escape.
  await playground.editor("Policy").focus();
  await expect(playground.editor("Policy")).toHaveAttribute("aria-description", /Escape/);
  const width = async () => (await page.getByRole("region", { name: "Policy" }).boundingBox())?.width ?? 0;
  const before = await width();
  for (const key of ["Escape", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  await expect.poll(width).toBeGreaterThan(before);

  for (const key of ["Tab", "ArrowRight"]) await page.keyboard.press(key);
  await expect(playground.editor("Cluster")).toBeVisible();

  await playground.result.getByRole("button", { name: "scheduler" }).press("Enter");
  await expect(playground.result.getByRole("tree")).toBeFocused();
});

test("a splitter can be dragged", async ({ playground, page }) => {
  await playground.open({ policies: assign(), resources: pod("web") });
  await page.getByRole("separator").last().hover();
  await page.mouse.down();
  await page.mouse.move(1024, 400);
  await page.mouse.up();
  expect((await playground.result.boundingBox())?.x).toBeCloseTo(1024, -1);
});

test("on a phone each pane takes the whole width, and nothing overflows", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.open("spot-affinity");
  for (const name of ["Policy", "Resource", "Result"]) {
    expect(await page.getByRole("region", { name }).boundingBox()).toMatchObject({ x: 0, width: 360 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("markup in a name, a value or a message stays text", async ({ playground, page }) => {
  const markup = "<img src=x class=planted>";
  const policies = addTeam({ team: '"{{ request.name }}"' }).replace("add-team", `"${markup}"`);
  await playground.open({ title: markup, description: `\`${markup}\``, policies, resources: pod(`"${markup}"`) });
  for (const tab of ["Diff", "Object", "Patch", "Trace"]) {
    await playground.tab("Result", tab);
    await expect(page.locator("#Result-panel")).toContainText(markup);
    await expect(page.locator(".planted")).toHaveCount(0);
  }
  await page.locator(".variable").first().hover();
  await expect(page.getByRole("tooltip")).toContainText(markup);
  await expect(page.locator(".planted")).toHaveCount(0);

  await playground.paste("Policy", assign().replace("location", `"${markup}"`));
  await page.locator(".cm-lintRange").last().hover();
  await expect(page.locator(".cm-tooltip-lint")).toContainText(markup);
  await expect(page.locator(".planted")).toHaveCount(0);
});
