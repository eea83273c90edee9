// The cluster around the policies: its setup, and what its API server adds.
import { expect } from "@playwright/test";
import { addressHolds, scenarioIn } from "./support/links";
import { linkTo, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const scenario = { policies: addTeam(), resources: pod("web") };

test("the Setup tab shows a link's setup, completes and checks its fields, and is part of the link", async ({
  page,
  playground,
}) => {
  await playground.open({ ...scenario, setup: { kyverno: { permissions: "all" } } });
  await playground.tab("Resource", "Setup in use");
  await expect(playground.editor("Setup")).toContainText("permissions: all");
  await playground.type("Setup", "eng");
  await page.getByRole("option", { name: /^engineOnly/ }).waitFor();
  await expect(page.getByRole("tab", { name: "Setup has an error" })).toBeVisible();

  await playground.paste("Setup", "engineOnly: true\n");
  await addressHolds(page, "engineOnly");
  expect(scenarioIn(page.url()).setup).toBe("engineOnly: true\n");
  await playground.tab("Resource", "Mocks");
  await page.getByRole("button", { name: "Engine only" }).click();
  await expect(playground.editor("Setup")).toBeVisible();
});

test("the top bar tells what Request says of the server's changes", async ({ page, playground }) => {
  const shown = page.getByRole("checkbox", { name: "Show server changes" });
  await playground.open({ ...scenario, request: "defaults: true\n" });
  await expect(shown).toBeChecked({ indeterminate: true });
  await shown.click();
  await playground.tab("Resource", "Request");
  await expect(playground.editor("Request")).toContainText(/defaults: true.*plugins: true/);
  await shown.uncheck();
  await expect(playground.editor("Request")).toContainText(/defaults: hidden.*plugins: hidden/);

  for (const [request, label] of [
    ["plugins: false", "Plugins off"],
    ["defaults: false", "Defaults off"],
    ["defaults: false\nplugins: false", "Defaults and plugins off"],
  ]) {
    await playground.paste("Request", request);
    await expect(page.getByRole("button", { name: label, exact: true })).toBeVisible();
    await expect(shown).toHaveCount(0);
  }
  await playground.paste("Request", "");
  await expect(shown).not.toBeChecked();
});

const SIDECAR = `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: logging
spec:
  rules:
  - name: add-sidecar
    match: {any: [{resources: {kinds: [Pod]}}]}
    mutate:
      patchesJson6902: |-
        - op: add
          path: /spec/containers/-
          value: {name: logger, image: "fluent-bit:3.1"}
`;

test("a sidecar that is appended twice is refused, and the offered precondition cures it", async ({
  page,
  playground,
}) => {
  await page.goto("./");
  await playground.paste("Policy", SIDECAR);
  await playground.paste("Resource", pod("web"));
  await playground.expectOutcome("failed");
  await expect(playground.verdict).toHaveAttribute("data-tone", "failure");
  await expect(playground.verdict).toContainText(/would refuse.*logger.*second run/);
  await expect(playground.result.locator("button.blame")).toHaveText(["add-sidecar", "add-sidecar, again"]);

  await playground.tab("Result", "Trace");
  await expect(page.getByRole("treeitem", { name: /Second round/, level: 1 })).toContainText("changed the Pod");
  await expect(page.getByRole("treeitem").filter({ has: page.getByText("webhook", { exact: true }) })).toHaveCount(2);

  await playground.accept(/precondition/i);
  await playground.expectOutcome("mutated");
  await playground.tab("Result", "Diff");
  await expect(playground.added.filter({ hasText: "name: logger" })).toHaveCount(1);
});

test("policies see the server's changes in any link, and the result has them only on request", async ({
  page,
  playground,
}) => {
  const policies = addTeam({ team: '"{{ request.object.spec.dnsPolicy }}"' });
  const readable = `./#policy=${encodeURIComponent(policies)}&resource=${encodeURIComponent(pod("web"))}`;
  for (const link of [`${linkTo({ ...scenario, policies })}&embed`, readable]) {
    await page.goto("about:blank");
    await page.goto(link);
    await expect(playground.added).toHaveText(["    team: ClusterFirst"]);
  }
  const dimmed = page.getByRole("treeitem", { name: /not in the diff/i });
  await playground.tab("Result", "Trace");
  await dimmed.first().click();
  await expect(playground.added.filter({ hasText: "dnsPolicy" })).toHaveCount(1);
  await playground.tab("Result", "Object");
  await expect(playground.result).not.toContainText("dnsPolicy");

  await page.getByRole("checkbox", { name: "Show server changes" }).check();
  await expect(playground.result).toContainText("dnsPolicy: ClusterFirst");
  await playground.tab("Result", "Trace");
  await expect(dimmed).toHaveCount(0);
});

test("what the installation stops is shown as intended, and its fix goes to Setup", async ({ playground }) => {
  const exception = `apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: spare, namespace: shop}
spec:
  exceptions: [{policyName: teams, ruleNames: [add-team]}]
  match: {any: [{resources: {kinds: [Pod]}}]}
`;
  await playground.open({ ...scenario, resources: pod("web", "kube-system") });
  await playground.expectOutcome("unchanged");
  await expect(playground.result).toContainText("as intended");
  await expect(playground.added).toHaveText(["    team: payments"]);

  await playground.open({ ...scenario, policies: `${addTeam()}---\n${exception}` });
  await playground.expectOutcome("mutated");
  await playground.accept(/exceptions/i);
  await expect(playground.editor("Setup")).toContainText("exceptions: true");
  await playground.expectOutcome("unchanged");
});
