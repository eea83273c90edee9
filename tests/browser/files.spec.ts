import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { TOOLBOX } from "./support/budget";
import { addressHolds, choose, notice, scenarioIn } from "./support/links";
import { test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const LOOKUP = "context: [{name: owners, configMap: {name: owners, namespace: shop}}]";
const FOLDER = {
  "policies/teams.yaml": `# keep me\n${addTeam({ team: '"{{ owners.data.shop }}"', rule: LOOKUP })}`,
  "owners.json":
    '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "owners", "namespace": "shop"}, "data": {"shop": "filed"}}',
  "pod.yml": Buffer.from(`\ufeff${pod("from-powershell").replaceAll("\n", "\r\n")}`, "utf16le"),
  "values.yaml": "replicas: 2\n",
  "notes.md": pod("in-prose"),
  ".git/hidden.yaml": pod("hidden"),
};

function write(files: Record<string, string | Buffer>) {
  const folder = test.info().outputPath("files");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function pick(page: Page, entry: string, path: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Open", entry)]);
  await chooser.setFiles(path);
}

/** Onto the policy's editor, as the system would deliver it. */
async function drop(page: Page, path: string) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}

const WAYS = { opened: (page: Page, path: string) => pick(page, "Folder…", path), dropped: drop };
for (const [way, give] of Object.entries(WAYS)) {
  test(`the documents of a folder that is ${way} go to their panes`, async ({ page, playground }) => {
    await playground.open("gatekeeper-modify-set");
    await give(page, write(FOLDER));
    await expect(playground.added).toContainText(["team: filed"]);
    await expect(playground.editor("Policy")).toContainText("# keep me");
    await expect(playground.editor("Resource")).toContainText("from-powershell");
    await expect(playground.editor("Resource")).not.toContainText(/hidden|in-prose|ConfigMap/);
    await expect(notice(page)).toContainText("Left out values.yaml.");

    await page.getByRole("button", { name: "Undo" }).click();
    await expect(playground.editor("Policy")).toContainText("ModifySet");
  });
}

test("one file replaces only its own pane", async ({ page, playground }) => {
  await playground.open({ policies: addTeam(), resources: pod("web") });
  await drop(page, join(write({ "pod.yaml": pod("dropped") }), "pod.yaml"));
  await expect(playground.editor("Resource")).toContainText("dropped");
  await expect(playground.editor("Policy")).not.toContainText("dropped");
  await expect(playground.added).toContainText(["team: payments"]);
});

test("without the toolbox a link has its result, and a file opens once it is back", async ({ page, playground }) => {
  await page.route(TOOLBOX, (route) => route.fulfill({ status: 404 }));
  await playground.open({ policies: addTeam(), resources: pod("web") });
  await expect(playground.added).toContainText(["team: payments"]);
  const file = join(write({ "pod.yaml": pod("picked") }), "pod.yaml");
  await pick(page, "Files…", file);
  await expect(notice(page)).toContainText("Not opened: a part of the engine could not be loaded.");

  await page.unroute(TOOLBOX);
  await pick(page, "Files…", file);
  await expect(playground.editor("Resource")).toContainText("picked");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a file that the loaded policy looks up goes to Cluster", async ({ page, playground }) => {
  await playground.open({ policies: FOLDER["policies/teams.yaml"], resources: pod("web") });
  await pick(page, "Files…", join(write(FOLDER), "owners.json"));
  await expect(playground.added).toContainText(["team: filed"]);
  await expect(playground.editor("Cluster")).toContainText("owners");
});

test("a policy's file inherits only the resource from an example, and all from the user's own work", async ({
  page,
  playground,
}) => {
  const file = join(write({ "teams.yaml": addTeam({ team: "filed" }) }), "teams.yaml");
  const opened = async () => {
    await pick(page, "Files…", file);
    await addressHolds(page, "filed");
    return scenarioIn(page.url());
  };
  await playground.open("kyverno-config-map");
  expect(Object.keys(await opened())).toEqual(["policies", "resources"]);

  await playground.open("kyverno-compare-rewrite");
  await pick(page, "Files…", join(write({ "pod.yaml": pod("picked") }), "pod.yaml"));
  await addressHolds(page, "picked");
  expect(Object.keys(await opened())).toEqual(["policies", "resources"]);

  const own = { title: "Mine", compare: addTeam(), resources: pod("web"), mocks: "# mine\n" };
  await playground.open({ ...own, policies: addTeam() });
  expect(await opened()).toMatchObject(own);
});

test("a case file and a Terraform file open, and a file with no manifest changes nothing", async ({
  page,
  playground,
}) => {
  const label = `apiVersion = "mutations.gatekeeper.sh/v1", kind = "AssignMetadata", metadata = { name = "t" },
    spec = { location = "metadata.labels.by", parameters = { assign = { value = "terraform" } } }`;
  const folder = write({ "a.tf": `resource "kubernetes_manifest" "t" {\n  manifest = { ${label} }\n}\n`, ...FOLDER });
  await playground.open("first-mutation");
  await pick(page, "Files…", "static/examples/kyverno-config-map.yaml");
  await expect(playground.added).toContainText(["owner: storefront"]);
  await pick(page, "Files…", join(folder, "a.tf"));
  await expect(playground.added).toContainText(["by: terraform"]);
  await pick(page, "Files…", join(folder, "values.yaml"));
  await expect(notice(page)).toContainText("no Kubernetes manifest in values.yaml");
  await expect(playground.added).toContainText(["by: terraform"]);
});

test("work that was edited stays in Open when files take its place", async ({ page, playground }) => {
  await playground.open("gatekeeper-modify-set");
  await playground.paste("Resource", pod("mine"));
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(1);
  await pick(page, "Files…", "static/examples/kyverno-config-map.yaml");
  await expect(playground.added).toContainText(["owner: storefront"]);
  await choose(page, "Open", "Remove a flag from a list");
  await expect(playground.editor("Resource")).toContainText("mine");
});
