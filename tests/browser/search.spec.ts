// Searching for inputs that break a policy, rewriting a policy, and writing one from an edited result.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { parse } from "yaml";
import { test } from "./support/playground";
import { addTeam, celPolicy, pod, setLabel } from "./support/samples";

const NEEDS_LABELS = { policies: celPolicy(setLabel('"a"')), resources: pod("web") };

test("a counterexample is one click from being the Resource, and from being a test", async ({ page, playground }) => {
  await playground.open(NEEDS_LABELS);
  await playground.accept("Find inputs that break it");
  const search = page.getByRole("group", { name: "Search" });
  const denial = search.locator('[data-counterexample="denies"]').first();
  const download = page.waitForEvent("download", { timeout: 0 });
  await denial.getByRole("button", { name: "Save as test" }).click();
  expect(parse(readFileSync(await (await download).path(), "utf8")).expect.outcome).toBe("failed");

  await denial.getByRole("button", { name: "Use as the Resource" }).click();
  await playground.expectOutcome("failed");
  await expect(search).toBeVisible();
  await playground.type("Policy", "# edited");
  await expect(search).toHaveCount(0);
});

test("a search shows its progress, lets edits be answered, and can be stopped", async ({ page, playground }) => {
  // The search's worker is kept waiting after its first report, so that the test is not a race.
  await page.addInitScript(() => {
    const setter = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage")?.set;
    Object.defineProperty(Worker.prototype, "onmessage", {
      set(listener) {
        let isHeld = false;
        setter?.call(this, (event: MessageEvent) => {
          if (!isHeld) listener(event);
          isHeld ||= Boolean(event.data.progress);
        });
      },
    });
  });
  await playground.open(NEEDS_LABELS);
  await playground.accept("Find inputs that break it");
  await expect(page.getByText(/Searching: \d+ of \d+ inputs/)).toBeVisible();
  await playground.paste("Resource", pod("other"));
  await expect(playground.verdict).toContainText("other");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText(/Stopped after \d+ inputs/)).toBeVisible();
});

test("a rewrite fills Compare, and the search says what it tried", async ({ page, playground }) => {
  await playground.open({ policies: addTeam(), resources: pod("web") });
  await playground.accept("Rewrite as MutatingPolicy");
  await expect(playground.editor("Compare")).toContainText("kind: MutatingPolicy", { timeout: 100_000 });
  await expect(page.getByText(/Found no difference in [\d,]+ inputs/)).toBeVisible({ timeout: 100_000 });
});

test("a search that found nothing is not shown for other inputs", async ({ page, playground }) => {
  await playground.open({ policies: addTeam(), compare: addTeam(), resources: pod("web") });
  await playground.accept("Find inputs on which they differ");
  const search = page.getByRole("group", { name: "Search" });
  await expect(search).toContainText("Found no difference", { timeout: 100_000 });
  await playground.paste("Cluster", "{apiVersion: v1, kind: Namespace, metadata: {name: other}}");
  await expect(search).toContainText("The inputs have changed");
  await playground.accept("Search again");
  await expect(search).toContainText("Found no difference", { timeout: 100_000 });
});

test("lines that no input reached are marked", async ({ page, playground }) => {
  const policies = celPolicy(setLabel(`1 > 2 ? (\n        has(object.spec.hostname) ? "a" : "b") : "c"`));
  await playground.open({ policies, resources: pod("web") });
  await playground.accept("Find inputs that break it");
  await expect(page.locator(".cm-unreached")).toContainText(["has(object.spec.hostname)"], { timeout: 100_000 });
});

test("a fragment with no indentation leads to the input on which it fails", async ({ page, playground }) => {
  const patch = 'has(object.spec.hostname) ? [JSONPatch{op: "remove", path: "/spec/subdomain"}] : []';
  await playground.open({ policies: `mutations:\n- patchType: JSONPatch\njsonPatch:\nexpression: |\n${patch}\n` });
  for (const offer of ["Indent it", "Wrap it in a Kyverno MutatingPolicy", "Add a sample Pod"]) {
    await playground.accept(offer);
  }
  await playground.expectOutcome("unchanged");
  await page.getByRole("button", { name: "Use as the Resource" }).first().click();
  await playground.expectOutcome("failed");
});

test("a result that is edited by hand becomes a mutation", async ({ page, playground }) => {
  await playground.open(NEEDS_LABELS);
  await playground.tab("Result", "Object");
  await playground.accept("Edit the result");
  const wanted = page.getByRole("textbox", { name: "The result that you want" });
  const text = await wanted.inputValue();
  await wanted.fill(`${text}  restartPolicy: Sometimes\n`);
  await playground.accept("Write the mutation");
  await expect(page.getByRole("alert").filter({ hasText: "restartPolicy" })).toBeVisible();
  await wanted.fill(`${text}  hostname: mine\n`);
  await playground.accept("Write the mutation");
  await expect(playground.verdict).toContainText("my-edit-1");
  await expect(playground.result.getByRole("tabpanel")).toContainText("hostname: mine");
});
