// From what people really have to an answer, in a click or two.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { parse } from "yaml";
import { test } from "./support/playground";
import { addTeam, assign, pod, setLabel } from "./support/samples";

const MUTATE = "mutate:\n  patchStrategicMerge:\n    metadata:\n      labels:\n        team: payments # kept\n";
const FRAGMENTS = {
  "a mutate block": MUTATE,
  "one rule": `- name: add-team\n  match: {any: [{resources: {kinds: [Pod]}}]}\n${MUTATE.replace(/^(?=.)/gm, "  ")}`,
  "a list of mutations": `mutations: # kept\n- patchType: JSONPatch\n  jsonPatch:\n    expression: |\n      ${setLabel('"payments"')}\n`,
};

for (const [name, fragment] of Object.entries(FRAGMENTS)) {
  test(`${name} is wrapped in a policy, and Undo unwraps it`, async ({ playground, page }) => {
    await playground.open({ resources: pod("web") });
    await playground.paste("Policy", fragment);
    await playground.accept(/^Wrap/);
    await expect(playground.added).toHaveText(["    team: payments"]);
    await expect(playground.editor("Policy")).toContainText(/apiVersion.*# kept/);

    await page.keyboard.press("ControlOrMeta+z");
    await playground.expectOutcome("invalid");
    await expect(playground.editor("Policy")).not.toContainText("apiVersion");
  });
}

test("text that lost its indentation is told so", async ({ playground }) => {
  await playground.open({ policies: addTeam().replace(/^ +/gm, ""), resources: pod("web") });
  await expect(playground.result).toContainText(/indentation/);
});

test("a policy with no resource gets a sample that it matches", async ({ playground }) => {
  await playground.open({ policies: addTeam({ match: 'kinds: [Deployment], namespaces: ["prod-*"]' }) });
  await playground.accept(/sample/i);
  await playground.expectOutcome("mutated");
  await expect(playground.editor("Resource")).toContainText(/kind: Deployment.*namespace: prod-/);
});

test("a bundle in one pane is sorted", async ({ playground, page }) => {
  const namespace = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n  labels: {tier: gold}\n";
  const policy = addTeam({ match: "kinds: [Pod], namespaceSelector: {matchLabels: {tier: gold}}" });
  await playground.open({ policies: [namespace, `# Source: pod.yaml\n${pod("web")}`, policy].join("---\n") });
  await playground.accept(/^Sort/);
  await expect(playground.verdict).toContainText("Pod web is mutated");
  await expect(playground.editor("Resource")).toContainText("# Source: pod.yaml");
  await expect(page.getByRole("tab", { name: "Cluster 1" })).toBeVisible();
});

test("a trigger pasted together with its target reaches the target's diff", async ({ playground }) => {
  const { policies, cluster, resources } = parse(
    readFileSync("static/examples/foreach-descending.yaml", "utf8"),
  ).scenario;
  await playground.open({ policies: [policies, cluster, resources].join("---\n") });
  await playground.accept(/^Sort/);
  await playground.accept("Switch to DELETE");
  await expect(playground.verdict).toContainText("the existing VirtualService storefront is mutated");
});

test("a policy for another operation offers it, and UPDATE offers the old object", async ({ playground, page }) => {
  await playground.open({ policies: addTeam({ match: "kinds: [Pod], operations: [UPDATE]" }), resources: pod("web") });
  await playground.accept(/UPDATE/);
  await expect(page.getByRole("radio", { name: "UPDATE" })).toBeChecked();
  await playground.expectOutcome("mutated");

  await playground.accept(/old object/i);
  await expect(playground.editor("Old object")).toContainText("name: web");
});

test("an AdmissionReview gives the objects, the operation and the user", async ({ playground }) => {
  const configMap = (team: string) => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "c" },
    data: { team },
  });
  const request = {
    operation: "UPDATE",
    namespace: "shop",
    userInfo: { username: "alice" },
    object: configMap("new"),
    oldObject: configMap("old"),
  };
  const team = '"{{ request.operation }}-{{ request.userInfo.username }}-{{ request.oldObject.data.team }}"';
  await playground.open({ policies: addTeam({ team, match: "kinds: [ConfigMap]" }) });
  await playground.paste(
    "Resource",
    JSON.stringify({ apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", request }),
  );
  await expect(playground.added).toContainText(["team: UPDATE-alice-old", "team: new"]);
});

test("an exported object is said to be mutated already", async ({ playground }) => {
  const stamps = '  uid: 0b1c\n  resourceVersion: "812"\n  creationTimestamp: "2026-01-01T00:00:00Z"\nspec:';
  await playground.open({
    policies: assign(),
    resources: `${pod("web").replace("spec:", stamps)}status: {phase: Running}\n`,
  });
  await expect(playground.result).toContainText(/mutated.* already|already.* mutated/);
});

const CALL =
  'context: [{name: owner, apiCall: {method: POST, service: {url: "https://teams.example/of"}, data: [{key: replicas, value: 3}]}}]';

test("an apiCall that no rule uses is never made, and its body is previewed", async ({ playground }) => {
  await playground.open({ policies: addTeam({ rule: CALL }), resources: pod("web") });
  await expect(playground.result).toContainText(/never made.*replicas"?: ?3/s);
  await expect(playground.result.locator(".call")).toHaveCount(0);
});

test("a call with no answer offers a mock for its URL", async ({ playground }) => {
  await playground.open({ policies: addTeam({ rule: CALL, team: '"{{ owner.team }}"' }), resources: pod("web") });
  await playground.accept(/mock/i);
  await expect(playground.editor("Mocks")).toContainText(/POST.*https:\/\/teams\.example\/of/);
  await expect(playground.result.locator(".call")).toContainText("answered 200");
});

test("a missing ConfigMap is offered under its name", async ({ playground }) => {
  const rule = "context: [{name: owners, configMap: {name: owners, namespace: platform}}]";
  await playground.open({ policies: addTeam({ rule, team: '"{{ owners.data.shop }}"' }), resources: pod("web") });
  await playground.accept(/^Add.*ConfigMap/);
  await expect(playground.editor("Cluster")).toContainText(/kind: ConfigMap.*name: owners.*namespace: platform/);
});
