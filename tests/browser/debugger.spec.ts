import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./support/playground";
import { addTeam, assign, celPolicy, pod, setLabel } from "./support/samples";

const WHY_NOT: [string, string, RegExp][] = [
  ["a match", addTeam({ match: 'kinds: [Pod], namespaces: ["prod-*"]' }), /add-team.*namespaces.*prod-\*.*shop/],
  [
    "a precondition",
    addTeam({ rule: 'preconditions: {all: [{key: "{{ request.name }}", operator: Equals, value: db}]}' }),
    /condition.*request\.name.*db.*web/,
  ],
  ["an anchor", addTeam().replace("+(team): payments", "<(app): db\n            team: payments"), /app.*db.*web/],
  ["a value already set", addTeam().replace("+(team): payments", "app: web"), /already/],
  [
    "a path test",
    assign("{assign: {value: batch}, pathTests: [{subPath: spec.schedulerName, condition: MustNotExist}]}"),
    /spec\.schedulerName/,
  ],
  [
    "a test operation",
    celPolicy('[JSONPatch{op: "test", path: "/metadata/name", value: "db"}]'),
    /test.*(db.*web|web.*db)/,
  ],
  [
    "an exception",
    `${addTeam()}---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: spare-web, namespace: shop}
spec:
  exceptions: [{policyName: teams, ruleNames: [add-team]}]
  match: {any: [{resources: {kinds: [Pod]}}]}
`,
    /spare-web/,
  ],
  [
    "a missing binding",
    celPolicy(setLabel('"a"'), "admissionregistration.k8s.io/v1", "MutatingAdmissionPolicy"),
    /binding/i,
  ],
];

for (const [cause, policies, reason] of WHY_NOT) {
  test(`the first line says why nothing happened: ${cause}`, async ({ playground }) => {
    await playground.open({ policies, resources: pod("web"), setup: { kyverno: { exceptions: true } } });
    await playground.expectOutcome("unchanged");
    await expect(playground.verdict).toContainText(reason);
  });
}

test("a reason leads to the clause in the policy", async ({ playground, page }) => {
  await playground.open("kyverno-why-not");
  await playground.accept(/add-tier$/);
  await expect(page.locator(".cm-cause").first()).toContainText("namespaces:");
});

test("a changed line names its step and leads to it, and arrow keys step on", async ({ playground, page }) => {
  await playground.open("first-mutation");
  const hunk = playground.result.locator(".hunk", { has: page.locator("ins", { hasText: "team: payments" }) });
  await hunk.getByRole("button", { name: /add-team/ }).click();

  const selected = playground.result.getByRole("treeitem", { selected: true });
  await expect(selected).toContainText("add-team");
  await expect(page.locator(".cm-step").first()).toContainText("name: add-team");
  await expect(playground.added).toHaveText(["    team: payments"]);
  const panel = page.locator("#Step-panel");
  await playground.tab("Step", "Before");
  await expect(panel).not.toContainText("team");
  await playground.tab("Step", "After");
  await expect(panel).toContainText("team: payments");
  await expect(panel).not.toContainText("256Mi");

  await playground.result.getByRole("tree").press("ArrowDown");
  await expect(selected).toContainText("limit-memory");
  await expect(page.locator(".cm-step").first()).toContainText("name: limit-memory");
  await expect(panel).toContainText("256Mi");

  const iteration = playground.result.getByRole("treeitem", { name: /item 0/ });
  await expect(iteration).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expect(iteration).toHaveCount(0);
  await page.keyboard.press("ArrowLeft");
  await expect(selected).toContainText("pod-defaults");
});

test("a moved list item shows as a move", async ({ playground }) => {
  const policies = celPolicy('[JSONPatch{op: "move", from: "/spec/containers/1", path: "/spec/containers/0"}]');
  await playground.open({ policies, resources: pod("web") });
  await expect(playground.result.locator(".moved").first()).toContainText("- name:");
  await expect(playground.added).toHaveCount(0);
});

test("the server's defaults are folded apart from what policies wrote", async ({ playground }) => {
  await playground.open({ policies: addTeam(), resources: pod("web"), request: { defaults: true } });
  await expect(playground.added).toHaveText(["    team: payments"]);
  await expect(playground.result).not.toContainText("dnsPolicy");
  await playground.result
    .getByRole("button", { name: /from the API server/ })
    .last()
    .click();
  await expect(playground.result.locator(".server", { hasText: "dnsPolicy" })).toBeVisible();
});

/** Points at the middle of the first `word` in a line. */
async function hover(page: Page, line: Locator, word: string): Promise<Locator> {
  await line.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await line.evaluate((element, word) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.textContent?.includes(word));
    const start = texts.currentNode.textContent?.indexOf(word) ?? 0;
    const range = new Range();
    range.setStart(texts.currentNode, start);
    range.setEnd(texts.currentNode, start + word.length);
    return range.getClientRects()[0].toJSON();
  }, word);
  await page.mouse.move(0, 0);
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  await page.mouse.move(x + width / 2, y + height / 2);
  return page.getByRole("tooltip").locator("pre");
}

test("hovering shows a value for the selected iteration, and so does the scratch line", async ({
  playground,
  page,
}) => {
  await playground.open("foreach-descending");
  await playground.tab("Result", "Trace");
  const line = page.locator(".cm-line", { hasText: "element.route" });
  await page.getByRole("textbox", { name: "Scratch expression" }).fill("[elementIndex, to_upper(element.name)]");
  for (const [index, host] of ["catalog", "basket"].entries()) {
    await playground.result.getByRole("treeitem", { name: new RegExp(host) }).click();
    await expect(playground.result.locator(".scratch-value .line")).toHaveText([
      `- ${index}`,
      `- ${host.toUpperCase()}`,
    ]);
    await expect(await hover(page, line, "destination")).toContainText(host);
    await expect(await hover(page, page.locator(".cm-line", { hasText: "operator:" }), "Equals")).toHaveText(/false/);
  }
});

test("hovering shows each CEL sub-expression, and the scratch line takes CEL", async ({ playground, page }) => {
  await playground.open({ policies: celPolicy(setLabel("object.metadata.name.upperAscii()")), resources: pod("web") });
  const line = page.locator(".cm-line", { hasText: "upperAscii" });
  await expect(await hover(page, line, "name")).toHaveText('"web"');
  await expect(await hover(page, line, "upperAscii")).toHaveText('"WEB"');

  await playground.tab("Result", "Trace");
  const scratch = page.getByRole("textbox", { name: "Scratch expression" });
  await scratch.fill("object.spec.containers.map(c, c.name)");
  await expect(playground.result.locator(".scratch-value .line")).toHaveText(["- web", "- cache"]);
  await scratch.fill("object.spec.missing");
  await expect(playground.result.locator(".scratch-value")).toContainText(/missing/);
  await expect(playground.result.locator(".scratch-value").getByRole("img", { name: "error" })).toBeVisible();
});

test("a thousand resources are listed with their verdicts, a few rows at a time", async ({ playground, page }) => {
  const pods = Array.from({ length: 1000 }, (_, index) => pod(`pod-${index}`, index % 4 ? "shop" : "dev"));
  const policies = assign().replace("  location", "  match: {namespaces: [shop]}\n  location");
  await playground.open({ policies, resources: pods.join("---\n") });
  const list = playground.result.getByRole("listbox");
  await expect(playground.result.getByRole("button", { name: "750 mutated" })).toBeVisible();
  expect(await list.getByRole("option").count()).toBeLessThan(50);

  await list.press("End");
  await expect(playground.verdict).toContainText("Pod pod-999 is mutated");
  await expect(list.getByRole("option", { selected: true })).toBeInViewport();

  await playground.accept("250 unchanged");
  await list.press("ArrowDown");
  await expect(playground.verdict).toContainText(/Pod pod-4 is unchanged.*dev/);
  await expect(playground.editor("Resource").getByText(/name: pod-4$/)).toBeInViewport();
  await expect(page.getByRole("tab", { name: "Resource 1000" })).toBeVisible();
});

test("Compare says whether two policies agree, and shows where not", async ({ playground }) => {
  await playground.open({ policies: addTeam(), resources: pod("web") });
  await playground.paste("Compare", celPolicy(setLabel('"payments"')));
  await expect(playground.result).toContainText("give the same result");

  await playground.paste("Resource", `${pod("web")}---\n${pod("owned", "shop", "{team: search}")}`);
  await playground.accept("1 different");
  await playground.accept("See where");
  await expect(playground.removed).toHaveText(["    team: search"]);
  await expect(playground.added).toHaveText(["    team: payments"]);
});
