import { expect, type Page } from "@playwright/test";
import lz from "lz-string";
import { addressHolds, notice, scenarioIn } from "./support/links";
import { linkTo, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const scenario = { title: "Team label", policies: addTeam({ team: "linked" }), resources: pod("web") };
const playgroundLink = (content: object) =>
  `./#/?content=${encodeURIComponent(lz.compressToBase64(JSON.stringify(content)))}`;

const FORMS = {
  v1: [linkTo(scenario), "team: linked"],
  readable: [
    `./#policy=${encodeURIComponent(scenario.policies)}&resource=${encodeURIComponent(scenario.resources)}&operation=UPDATE`,
    "team: linked",
  ],
  example: ["./#example=kyverno-config-map", "owner: storefront"],
  "Kyverno Playground": [playgroundLink({ policy: scenario.policies, resource: scenario.resources }), "team: linked"],
};

async function pasteLink(page: Page, link: string) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), new URL(link, "https://elsewhere.example/").href);
  await page.getByRole("textbox", { name: "Policy", exact: true }).press("ControlOrMeta+v");
}

for (const [form, [link, line]] of Object.entries(FORMS)) {
  test(`a link of the ${form} form opens by address, and pasted`, async ({ page, playground }) => {
    await page.goto(link);
    await expect(playground.added.filter({ hasText: line })).toBeVisible();

    await playground.open("gatekeeper-modify-set");
    await pasteLink(page, link);
    await expect(playground.added.filter({ hasText: line })).toBeVisible();
    await page.goBack();
    await expect(playground.editor("Policy")).toContainText("ModifySet");
  });
}

test("a Kyverno Playground link brings its context, and names what it cannot", async ({ page, playground }) => {
  const team = '"{{ request.userInfo.username }}-{{ request.oldObject.metadata.labels.app }}-{{ owners.data.shop }}"';
  await page.goto(
    playgroundLink({
      policy: addTeam({ team, rule: "context: [{name: owners, configMap: {name: owners, namespace: shop}}]" }),
      resource: pod("web"),
      oldResource: pod("web", "shop", "{app: old}"),
      clusterResources: "{apiVersion: v1, kind: ConfigMap, metadata: {name: owners, namespace: shop}, data: {shop: x}}",
      context: "kubernetes: {version: '1.27'}\ncontext: {username: alice, operation: UPDATE}",
    }),
  );
  await expect(playground.added).toContainText(["team: alice-old-x"]);
  await expect(notice(page)).toContainText("1.27");
});

test("a damaged link says so, and destroys nothing", async ({ page, playground }) => {
  const cut = linkTo(scenario).slice(0, -40);
  await playground.open(scenario);
  await playground.paste("Policy", addTeam({ team: "mine" }));
  for (const open of [() => page.goto(cut), () => pasteLink(page, cut), () => page.goto("./#/?content=N4Ig")]) {
    await open();
    await expect(notice(page)).toContainText("cut short or damaged");
    await expect(playground.editor("Policy")).toContainText("mine");
    await addressHolds(page, "mine");
    await page.getByRole("button", { name: "Dismiss" }).click();
  }

  await page.goto("about:blank");
  await page.goto(cut);
  await expect(notice(page)).toContainText("cut short or damaged");
  await expect(playground.added).toContainText(["team: mine"]);
});

test("an unknown example is named, on a first visit too", async ({ page, playground }) => {
  await playground.open("no-such-thing");
  await expect(notice(page)).toContainText("no-such-thing");
  await playground.expectOutcome("mutated");
});

test("an address that is meant as text is pasted as text", async ({ page, playground }) => {
  await playground.open(scenario);
  const pastes = [
    ...["policy", "example", "v1", "content", "resource", "content=x"].map((anchor) => ["", `./a#${anchor}`]),
    ...["# see ", "url: "].map((before) => [before, linkTo({ title: "Another" })]),
  ];
  for (const [before, link] of pastes) {
    await playground.paste("Policy", `a: b\n${before}`);
    await pasteLink(page, link);
    await expect(playground.editor("Policy")).toContainText(before + new URL(link, "https://elsewhere.example/").href);
  }
  await page.getByRole("textbox", { name: "as user" }).press("ControlOrMeta+v");
  await expect(page.getByRole("textbox", { name: "as user" })).toHaveValue(/#v1=/);
  await expect(playground.editor("Resource")).toContainText("name: web");
});

test("edits add no history, and the address keeps the title, tab and step", async ({ page, playground, context }) => {
  await playground.open(scenario);
  const entries = await page.evaluate(() => history.length);
  await playground.paste("Policy", addTeam({ team: "edited" }));
  await playground.tab("Result", "Trace");
  await page.getByRole("treeitem", { name: /add-team/ }).click();
  await expect(page).toHaveURL(/&tab=trace&step=\d+$/);
  expect(await page.evaluate(() => history.length)).toBe(entries);

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other).toHaveTitle("Team label · Mutalab");
  await expect(other.getByRole("treeitem", { selected: true })).toContainText("add-team");
});

test("a link pins the time only if the run read the clock", async ({ page, playground }) => {
  await playground.open({ ...scenario, mocks: "# mine\nvariables: {a: 1}\n" });
  await playground.paste("Resource", pod("timeless"));
  await addressHolds(page, "timeless");
  expect(scenarioIn(page.url()).mocks).not.toContain("now");

  await playground.paste("Policy", addTeam({ team: '"{{ time_now_utc() }}"' }));
  const time = /\d{4}-[\d-]+T[\d:]+Z/.exec((await playground.added.first().textContent()) ?? "")?.[0] as string;
  await addressHolds(page, time);
  expect(scenarioIn(page.url()).mocks).toMatch(/^# mine\n.*now:/s);
});
