// One history: each change to the Scenario is one step of it, wherever the focus is.
import { expect, type Page } from "@playwright/test";
import { addressHolds, notice, scenarioIn } from "./support/links";
import { linkTo, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const ON_UPDATE = { policies: addTeam({ match: "kinds: [Pod], operations: [UPDATE]" }), resources: pod("web") };

const undo = (page: Page) => page.keyboard.press("ControlOrMeta+z");
const redo = (page: Page) => page.keyboard.press("ControlOrMeta+Shift+z");
const operation = (page: Page, name: string) => page.getByRole("radio", { name });

/** Stops the clock by which typing is grouped, so that only the test makes a pause. */
const stopClock = (page: Page, seconds = 0) => page.clock.setFixedTime(Date.UTC(2030, 0, 1, 0, 0, seconds));

test("each kind of change is undone and redone in its turn", async ({ page, playground }) => {
  await stopClock(page);
  await playground.open(ON_UPDATE);
  const changes: Record<string, () => Promise<unknown>> = {
    "# typed": () => playground.type("Policy", "# typed"),
    UPDATE: () => playground.accept("Switch to UPDATE"),
    "defaults: true": () => page.getByRole("checkbox", { name: "Show server changes" }).check(),
    alice: () => page.getByRole("textbox", { name: "as user" }).pressSequentially("alice"),
    pasted: () => playground.paste("Resource", pod("pasted")),
    Mine: async () => {
      await page.getByRole("button", { name: "Share" }).click();
      await page.getByLabel("Title").pressSequentially("Mine");
      await page.keyboard.press("Escape");
    },
    ModifySet: () => page.goto("./#example=gatekeeper-modify-set"),
  };
  const versions: object[] = [ON_UPDATE];
  for (const [mark, change] of Object.entries(changes)) {
    await change();
    await addressHolds(page, mark === "UPDATE" ? "operation: UPDATE" : mark);
    versions.push(scenarioIn(page.url()));
  }
  for (const version of versions.toReversed().slice(1)) {
    await undo(page);
    await expect.poll(() => scenarioIn(page.url())).toEqual(version);
  }
  for (const version of versions.slice(1)) {
    await redo(page);
    await expect.poll(() => scenarioIn(page.url())).toEqual(version);
  }
});

test("in an editor, Ctrl+Z takes back the last fix, and not the typing before it", async ({ page, playground }) => {
  await playground.open(ON_UPDATE);
  await playground.type("Policy", "# typed");
  await playground.accept("Switch to UPDATE");
  await playground.editor("Policy").press("ControlOrMeta+z");
  await expect(operation(page, "CREATE")).toBeChecked();
  await expect(playground.editor("Request").locator(".cm-placeholder")).toBeVisible();
  await expect(playground.editor("Policy")).toContainText("# typed");
});

test("a fix that changes several panes is undone whole", async ({ playground }) => {
  await playground.open({ resources: `${addTeam()}---\n${pod("web")}` });
  await playground.accept(/^Sort/);
  await playground.editor("Policy").press("ControlOrMeta+z");
  await expect(playground.editor("Resource")).toContainText("kind: ClusterPolicy");
  await expect(playground.editor("Policy")).not.toContainText("kind: ClusterPolicy");
});

test("typing is one step until a pause, a new line, or a move of the cursor", async ({ page, playground }) => {
  await stopClock(page);
  await playground.open({ policies: "#", resources: pod("web") });
  await playground.type("Policy", "1x");
  await page.keyboard.press("Backspace");
  await stopClock(page, 5);
  await page.keyboard.type("22\n#33");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("44");
  const lines = playground.editor("Policy").locator(".cm-line");
  for (const before of [["#122", "#33"], ["#122"], ["#1"], ["#"]]) {
    await undo(page);
    await expect(lines).toHaveText(before);
  }
  // The cursor follows, and a new edit ends what could be redone.
  await page.keyboard.press("Control+y");
  await page.keyboard.type("5");
  await redo(page);
  await expect(lines).toHaveText(["#15"]);
});

test("Undo stays after a switch, and goes back through both", async ({ page, playground }) => {
  await playground.open(ON_UPDATE);
  await playground.accept("Switch to UPDATE");
  await operation(page, "DELETE").check();
  for (const before of ["UPDATE", "CREATE"]) {
    await page.getByRole("button", { name: "Undo" }).click();
    await expect(operation(page, before)).toBeChecked();
  }
  await expect(page.getByRole("button", { name: "Undo" })).toHaveCount(0);
  await page.getByRole("button", { name: "Redo" }).click();
  await expect(operation(page, "UPDATE")).toBeChecked();
});

test("the scratch line, which is no part of the Scenario, undoes only its own text", async ({ page, playground }) => {
  await playground.open({ policies: addTeam(), resources: pod("web") });
  await playground.type("Policy", "# typed");
  await playground.tab("Result", "Trace");
  const scratch = page.getByRole("textbox", { name: "Scratch expression" });
  await scratch.press("x");
  await undo(page);
  await expect(scratch).toHaveValue("");
  await expect(playground.editor("Policy")).toContainText("# typed");
});

test("the second click of a double click takes no further offer", async ({ page, playground }) => {
  await playground.open(ON_UPDATE);
  await playground.accept("Switch to UPDATE");
  await playground.result.getByRole("button", { name: /old object/i }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await playground.settled();
  await expect(notice(page)).toContainText("Switch to UPDATE");
  await playground.accept(/old object/i);
  await expect(notice(page)).toContainText("old object");
});

test("a pasted policy keeps the user's title and description", async ({ page, playground }) => {
  await playground.open({ title: "Mine", description: "In my words", policies: addTeam(), resources: pod("web") });
  await playground.paste("Policy", "# all new");
  await addressHolds(page, "all new");
  expect(scenarioIn(page.url())).toMatchObject({ title: "Mine", description: "In my words" });
});

test("a pasted policy ends an example's title, also in a link, and Undo brings it back", async ({
  page,
  playground,
}) => {
  const title = page.getByRole("heading", { name: "Add a label and a memory limit" });
  await playground.open("first-mutation");
  await addressHolds(page, "Add a label");
  const link = linkTo({ ...scenarioIn(page.url()), description: "In my words" });
  await playground.paste("Policy", addTeam());
  await expect(title).toBeHidden();
  await undo(page);
  await expect(title).toBeVisible();

  await page.goto("about:blank");
  await Promise.all([page.waitForEvent("requestfinished", (it) => it.url().endsWith("index.json")), page.goto(link)]);
  await playground.settled();
  await playground.paste("Policy", addTeam());
  await expect(title).toBeHidden();
  await expect(page.getByText("In my words")).toBeVisible();
});
