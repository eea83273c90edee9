// The four reports that Mutalab exists for.
import { expect } from "@playwright/test";
import { test } from "./support/playground";

test("spot-affinity: the crash, its fix, and the mistake behind it", async ({ playground, page }) => {
  await playground.open("spot-affinity");
  await playground.expectOutcome("failed");
  await expect(playground.remark("upstream-bug")).toBeVisible();
  await expect(playground.result).toContainText("as intended");
  await expect(playground.added.filter({ hasText: "weight: 80" })).toBeVisible();

  await playground
    .remark("upstream-bug")
    .getByRole("button", { name: /Policy line/ })
    .click();
  await expect(page.locator(".cm-flash:has(.cm-lintRange)")).toContainText("value: [");

  await playground.remark("upstream-bug").locator(".fix").first().click();
  await playground.expectOutcome("mutated");
  await expect(playground.remark("upstream-bug")).toHaveCount(0);
  await expect(playground.editor("Policy")).toContainText("# Prefer them");

  // The plugins add tolerations, and with them the policy takes its sound branch.
  await playground.paste("Request", "plugins: false\n");
  await expect(playground.verdict).toContainText(/would refuse.*tolerations/);
  await playground.expectOutcome("failed");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.verdict).toContainText("is mutated");
});

test("foreach-descending: the target's diff, each iteration, and the version note", async ({ playground }) => {
  await playground.open("foreach-descending");
  await playground.expectOutcome("unchanged");
  await expect(playground.verdict).toContainText("the existing VirtualService storefront is mutated");
  await expect(playground.removed.first()).toHaveText("  - name: reviews");
  await expect(playground.added).toHaveCount(0);
  await expect(playground.remark("version-note")).toContainText("1.12.0");

  await playground.tab("Result", "Trace");
  const iterations = playground.result.getByRole("treeitem").filter({ hasText: /^\s*(item|element) \d/ });
  await expect(iterations).toHaveText([/2.*removed/, /1.*skipped.*basket/, /0.*skipped.*catalog/]);
});

for (const example of ["api-call-data", "terraform-api-call"]) {
  test(`${example}: the request body keeps its JSON types`, async ({ playground }) => {
    await playground.open(example);
    await playground.expectOutcome("mutated");
    const call = playground.result.locator(".call");
    await expect(call).toContainText("POST https://budgets.example/lookup");
    const body = JSON.parse((await call.locator(".code").textContent()) ?? "");
    expect(body).toMatchObject({ namespace: "shop", months: 3 });
    await expect(playground.added.last()).toContainText("retail-7");
  });
}

test("apply-to-operations: the refused update, its cure, and Undo", async ({ playground, page }) => {
  await playground.open("apply-to-operations");
  await expect(page.getByRole("radio", { name: "UPDATE" })).toBeChecked();
  await expect(playground.verdict).toContainText("The API server would refuse");

  await playground.remark("immutable").locator(".fix").first().click();
  await playground.expectOutcome("unchanged");
  await expect(playground.editor("Policy")).toContainText("operations: [CREATE]");
  await expect(playground.verdict).toContainText(/applyTo\.operations.*UPDATE/);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect(playground.verdict).toContainText("The API server would refuse");
  await expect(playground.editor("Policy")).not.toContainText("operations");
});
