import { expect } from "@playwright/test";
import { Playground, test } from "./support/playground";
import { addTeam, assign, celPolicy, pod, setLabel } from "./support/samples";

/** Firefox's driver reports no downloads, and cannot reach into a worker. */
const ONLY_CHROMIUM = { tag: "@chromium" };

test("a first visit opens on a working example, and the result follows an edit", async ({ playground, page }) => {
  await page.goto("./");
  await playground.expectOutcome("mutated");
  await expect(page.getByRole("region", { name: "Policy" })).toContainText("Kyverno");

  await playground.editor("Policy").getByText("payments").click();
  await page.keyboard.type("-eu-");
  await expect(playground.added.first()).toContainText(/team: pay.*-eu-.*ts/);
});

test("a broken input is underlined, and the last good result stays, dimmed", async ({ playground, page }) => {
  await playground.open({ policies: assign(), resources: pod("web") });
  await playground.paste("Policy", assign().replace("name: scheduler", "name: sched: uler"));
  await playground.expectOutcome("invalid");
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("sched: uler");
  await expect(playground.result.getByRole("button", { name: "Policy line 4" })).toBeVisible();
  await expect(playground.result.locator("[inert] ins")).toContainText("schedulerName: batch");

  await page.keyboard.press("ControlOrMeta+z");
  await playground.expectOutcome("mutated");
  await expect(playground.result.locator("[inert]")).toHaveCount(0);
});

test("an error in a closed tab is marked on the tab, and leads to its line", async ({ playground, page }) => {
  await playground.open({ policies: assign(), resources: pod("web"), mocks: "now: yesterday\n" });
  await expect(page.getByRole("tab", { name: "Mocks has an error" })).toBeVisible();
  await playground.accept("Mocks line 1");
  await expect(playground.editor("Mocks")).toBeFocused();
});

test("the top bar and the Request tab are two views of one text", async ({ playground, page }) => {
  const policies = addTeam({ team: '"{{ request.userInfo.username }}"' });
  await playground.open({ policies, resources: pod("web"), request: "# Who asks\nuserInfo:\n  username: a\n" });
  await page.getByRole("textbox", { name: "as user" }).press("End");
  await page.keyboard.type("lice");
  await page.getByRole("checkbox", { name: "Show server changes" }).check();
  await expect(playground.added).toHaveText(["    team: alice"]);
  await playground.tab("Resource", "Request");
  await expect(playground.editor("Request")).toContainText(/# Who asks.*alice.*defaults: true/);

  await playground.paste("Request", "operation: DELETE\n");
  await expect(page.getByRole("radio", { name: "DELETE" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "Show server changes" })).not.toBeChecked();
});

test("the address reopens the work in a new browser, and adds no history", async ({ playground, page, browser }) => {
  await playground.open({ policies: assign(), resources: pod("web") });
  const [opened, entries] = [page.url(), await page.evaluate(() => history.length)];
  await playground.paste("Policy", `# A comment\n${assign("{assign: {value: nightly}}")}`);
  await playground.tab("Result", "Patch");
  await page.waitForURL((url) => url.href !== opened && url.hash.includes("tab=patch"));
  expect(await page.evaluate(() => history.length)).toBe(entries);

  const context = await browser.newContext();
  const other = new Playground(await context.newPage());
  await other.page.goto(page.url());
  await other.expectOutcome("mutated");
  await expect(other.editor("Policy")).toContainText("# A comment");
  await expect(other.result).toContainText('"value": "nightly"');
  await context.close();
});

test("the result can be copied and downloaded", ONLY_CHROMIUM, async ({ playground, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await playground.open({ policies: assign(), resources: pod("web") });
  await playground.tab("Result", "Patch");
  await playground.result.getByRole("button", { name: "Copy" }).click();
  await expect(page.getByRole("status")).toContainText("Copied");
  const patch = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(patch).toEqual([{ op: "add", path: "/spec/schedulerName", value: "batch" }]);

  await playground.tab("Result", "Object");
  const download = page.waitForEvent("download");
  await playground.result.getByRole("button", { name: "Download" }).click();
  expect((await download).suggestedFilename()).toBe("pod-web.yaml");
});

test("CEL and {{ }} are highlighted inside YAML", async ({ playground }) => {
  const policies = `${celPolicy(setLabel("string(1)"))}---\n${addTeam({ team: '"x-{{ to_upper(request.name) }}"' })}`;
  await playground.open({ policies, resources: pod("web") });
  const editor = playground.editor("Policy");
  await expect(editor.locator(".cel .keyword")).toHaveText(["JSONPatch"]);
  await expect(editor.locator(".cel .function")).toHaveText(["string"]);
  await expect(editor.locator(".variable")).toHaveText(["{{ to_upper(request.name) }}"]);
  await expect(editor.locator(".variable .function")).toHaveText(["to_upper"]);
});

for (const [what, policies, typed, offered] of [
  ["a policy field", assign(), "\n  mat", /^match/],
  ["a CEL path", celPolicy("[]"), " + object.metadata.labels.a", /^app/],
  ["a CEL function", celPolicy("[]"), " + object.metadata.name.lowerA", /^lowerAscii.*\(/],
  ["a JMESPath path", addTeam({ team: "" }), '"{{ request.object.spec.cont', /^containers/],
  ["a JMESPath function", addTeam({ team: "" }), '"{{ to_upp', /^to_upper.*\(/],
] as const) {
  test(`completion offers ${what}`, async ({ playground, page }) => {
    await playground.open({ resources: pod("web") });
    await playground.paste("Policy", policies.slice(0, -1) + typed.slice(0, -1));
    await page.keyboard.type(typed.slice(-1));
    // The list for the pasted text stays up, and takes no click, until the last key has its answer.
    const list = page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
    const first = list.getByRole("listbox", { name: "Completions" }).getByRole("option").first();
    await expect(first).toHaveText(offered);
    const label = await first.locator(".cm-completionLabel").innerText();
    await first.click();
    await expect(playground.editor("Policy").locator(".cm-line").last()).toContainText(label);
  });
}

test("a worker that stops is restarted, and the text is kept", ONLY_CHROMIUM, async ({ playground, page }) => {
  await playground.open({ policies: assign(), resources: pod("web") });
  await page.workers()[0].evaluate(() => {
    self.onmessage = ({ data }) => data.query && reportError(new Error("trap"));
  });
  await playground.paste("Resource", pod("kept"));
  await expect(playground.verdict).toContainText("restarted");
  await playground.expectOutcome("invalid");
  await page.keyboard.type("#");
  await expect(playground.verdict).toContainText("Pod kept is mutated");
});

test("a worker that hangs is restarted", ONLY_CHROMIUM, async ({ playground, page }) => {
  await page.clock.install();
  await playground.open({ policies: assign(), resources: pod("web") });
  await page.workers()[0].evaluate(() => {
    self.onmessage = null;
  });
  await page.getByRole("checkbox", { name: "Show server changes" }).check();
  await expect(playground.result).toHaveAttribute("data-outcome", "pending");
  await page.clock.runFor(60_000);
  await expect(playground.verdict).toContainText("gave no answer");
  await playground.paste("Resource", pod("kept"));
  await expect(playground.verdict).toContainText("Pod kept is mutated");
});
