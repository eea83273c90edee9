import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { parse } from "yaml";
import { CLI } from "./support/cli";
import { choose, clipboard, notice, scenarioIn } from "./support/links";
import { linkTo, Playground, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const scenario = { policies: addTeam(), resources: pod("web") };

test("Share copies a link that opens in another browser", async ({ page, playground, browser }) => {
  await playground.open(scenario);
  await playground.paste("Policy", addTeam({ team: "shared" }));
  await page.getByRole("button", { name: "Share" }).click();
  await expect(notice(page)).toContainText("Link copied");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(scenarioIn(await clipboard(page)).policies).toContain("shared");

  await page.getByLabel("Title").fill("For the team");
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect.poll(async () => scenarioIn(await clipboard(page)).title).toBe("For the team");

  const other = await browser.newPage();
  await other.goto(await clipboard(page));
  await expect(new Playground(other).added).toContainText(["team: shared"]);
  await expect(other.getByRole("heading", { name: "For the team" })).toBeVisible();
  await other.close();
});

test("the version's menu changes the result, and Share pins the version", async ({ page, playground }) => {
  const service = "{apiVersion: v1, kind: Service, metadata: {name: 1st}, spec: {ports: [{port: 80}]}}";
  const version = page.getByLabel("Kubernetes version");
  const result = page.getByRole("region", { name: "Result" });
  await playground.open({ ...scenario, resources: service });
  await expect(version).toHaveValue("1.37");
  await expect(result).toContainText("Kubernetes 1.34 and 1.35");
  await page.getByRole("button", { name: "Share" }).click();
  await expect.poll(async () => scenarioIn(await clipboard(page)).setup).toEqual({ kubernetes: "1.37" });
  await page.keyboard.press("Escape");

  await version.selectOption("1.35");
  await expect(result).toHaveAttribute("data-outcome", "failed");
  await page.getByRole("button", { name: "Share" }).click();
  await expect.poll(async () => scenarioIn(await clipboard(page)).setup).toContain("1.35");

  await playground.open({ ...scenario, setup: "kubernetes: v1.36.2-eks-1" });
  await expect(version).toHaveValue("1.36.2");
});

test("Share warns of a long link", async ({ page, playground }) => {
  await playground.open({ ...scenario, cluster: `# ${randomBytes(2000).toString("hex")}\n` });
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("alert")).toContainText("chat tools");
});

test("a title is in the copied link as soon as it is typed, and the time stays pinned", async ({
  page,
  playground,
}) => {
  await playground.open({ ...scenario, policies: addTeam({ team: '"{{ time_now_utc() }}"' }) });
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByLabel("Title").pressSequentially("Mine");
  await page.getByLabel("Description").pressSequentially("Why");
  const expected = { title: "Mine", description: "Why", mocks: expect.stringContaining("now:") };
  await expect.poll(async () => scenarioIn(await clipboard(page))).toMatchObject(expected);
});

test("the embed snippet works, and its title stays text", async ({ page, playground }) => {
  const title = '"><img src=x>';
  await playground.open({ ...scenario, title });
  await choose(page, "Share", "Copy embed snippet");
  await expect(notice(page)).toContainText("snippet copied");
  const snippet = await clipboard(page);
  await page.goto("./no-such-page");
  await page.evaluate((html) => document.body.setHTMLUnsafe(html), snippet);
  await expect(page.locator("iframe")).toHaveAttribute("title", `Mutalab: ${title}`);
  await expect(page.frameLocator("iframe").locator("ins")).toContainText(["team: payments"]);
});

test("the bug report holds the inputs, the result and the link, and no text escapes a fence", async ({
  page,
  playground,
}) => {
  await playground.open({ ...scenario, cluster: "# ```\n", request: { operation: "UPDATE" } });
  await choose(page, "Share", "Copy bug report");
  await expect(notice(page)).toContainText("report copied");
  const report = await clipboard(page);
  expect(report).toContain(`\`\`\`yaml\n${scenario.policies}\`\`\`\n`);
  expect(report).toContain("````yaml\n# ```\n````\n");
  expect(report).toContain("operation: UPDATE");
  expect(report).toContain("/metadata/labels/team");
  expect(scenarioIn(report).resources).toBe(scenario.resources);
});

test("Save as test writes a case for the selected resource, which the CLI passes", async ({
  page,
  playground,
}, info) => {
  const policies = addTeam({ team: '"{{ time_now_utc() | truncate(@, `4`) }}-x"' });
  await page.goto(`${linkTo({ policies, resources: `${pod("first")}---\n${pod("second")}` })}&result=1`);
  await playground.settled();
  const [download] = await Promise.all([page.waitForEvent("download"), choose(page, "Share", "Save as test")]);
  const file = info.outputPath(download.suggestedFilename());
  await download.saveAs(file);

  const saved = parse(readFileSync(file, "utf8"));
  expect(saved.expect).toMatchObject({ outcome: "mutated", object: { metadata: { name: "second" } } });
  expect(saved.scenario.mocks).toContain("now:");
  expect(execFileSync(CLI, ["test", file], { encoding: "utf8" })).toContain("1 passed");
});
