// A Secret's data leaves the tab only if the user chooses so.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { holdEngine } from "./support/budget";
import { asksBeforeClosing } from "./support/drafts";
import { addressHolds, choose, clipboard, notice, SECRET, scenarioIn } from "./support/links";
import { linkTo, Playground, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const scenario = { policies: addTeam(), resources: pod("web") };
/** Its policy copies the Secret's data into the result. */
const COPYING = {
  policies: addTeam({
    match: "kinds: [Secret]",
    team: '"{{ base64_decode(request.object.data.password) }}{{ time_now_utc() }}"',
  }),
  resources: SECRET,
};

/** The text, with what each link in it holds. */
const unpacked = (text: string) =>
  text + JSON.stringify(Array.from(text.matchAll(/v1=[\w-]+/g), ([data]) => scenarioIn(`#${data}`)));
const lasting = async (page: Page) => unpacked(await page.evaluate(() => JSON.stringify(localStorage)));

test("a Secret's data stays in the tab, which says so, and the rest of the work lasts", async ({
  page,
  playground,
}) => {
  await playground.open(scenario);
  await playground.paste("Cluster", SECRET);
  await expect(page.getByText("Secret not saved")).toBeVisible();
  await addressHolds(page, "login");
  expect(await lasting(page)).toContain("login");
  expect(unpacked(page.url()) + (await lasting(page))).not.toContain("hunter2");
  expect(await asksBeforeClosing(page)).toBe(true);

  await page.reload();
  await playground.tab("Resource", "Cluster");
  await expect(playground.editor("Cluster")).toContainText("hunter2");
  await expect(page.getByText("Secret not saved")).toBeVisible();
});

test("work that the engine has not looked at stays in the tab until it has", async ({ page, playground }) => {
  const release = await holdEngine(page);
  await page.goto(linkTo({ resources: pod("web") }));
  await playground.type("Resource", `---\n${SECRET}`, "at once");
  await page.goto("./#example=gatekeeper-modify-set");
  await expect(playground.editor("Policy")).toContainText("ModifySet");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  release();
  await expect.poll(() => lasting(page)).toContain("login");
  expect(await lasting(page)).not.toContain("hunter2");
});

test("the address and an embed's link lose a Secret's data, in any form", async ({ page, playground }) => {
  const held = [
    { resources: '{"apiVersion":"v1","kind":"Secret","data":{"a":"hunter2"' },
    { policies: `${addTeam()}---\n${SECRET}` },
    { request: { operation: "UPDATE", oldObject: SECRET } },
    {
      ...COPYING,
      mocks: { http: [{ url: "/api/v1/namespaces/shop/secrets/login", body: { data: { a: "hunter2" } } }] },
    },
  ];
  for (const parts of held) {
    await playground.open(parts);
    await expect(page.getByRole("img", { name: "Links leave out" })).toBeVisible();
    await expect.poll(() => unpacked(page.url())).not.toContain("hunter2");
  }
  await page.goto("about:blank");
  await page.goto(`${linkTo(COPYING)}&embed`);
  await playground.settled();
  const link = unpacked(`${await page.getByRole("link", { name: "Open in playground" }).getAttribute("href")}`);
  expect(link).toContain("login");
  expect(link).not.toContain("hunter2");
});

test("work that only refers to a Secret is saved like any other", async ({ page, playground, context }) => {
  const gateway = `apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  listeners:
  - tls:
      certificateRefs:
      - kind: Secret
        name: edge-tls
`;
  await playground.open({ policies: addTeam({ match: "kinds: [Secret]" }) });
  await playground.paste("Resource", gateway);
  await addressHolds(page, "edge-tls");
  await expect(page.locator(".top-bar")).not.toContainText("Secret");
  expect(await asksBeforeClosing(page)).toBe(false);
  const later = new Playground(await context.newPage());
  await later.page.goto("./");
  await expect(later.editor("Resource")).toContainText("edge-tls");
});

test("Share leaves a Secret's data out and says so, unless the user includes it", async ({ page, playground }) => {
  await playground.open(COPYING);
  await expect(playground.added.last()).toContainText("hunter2");
  const take = async (entry: string) => {
    const button = page.getByRole("button", { name: entry });
    if (entry === "Save as test") {
      const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
      return readFileSync(await download.path(), "utf8");
    }
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await button.click();
    await expect.poll(() => clipboard(page)).not.toBe("");
    return unpacked(await clipboard(page));
  };
  for (const entry of ["Copy link", "Copy embed snippet", "Save as test", "Copy bug report"]) {
    for (const isIncluded of [true, false]) {
      await page.getByRole("button", { name: "Share" }).click();
      const choice = page.getByRole("checkbox", { name: "Include the Secret's data" });
      await expect(choice).not.toBeChecked();
      await expect.poll(async () => unpacked(await clipboard(page))).not.toContain("hunter2");
      await choice.setChecked(isIncluded);
      const [shared, isHeld] = [await take(entry), isIncluded && entry !== "Copy bug report"];
      expect(shared).toContain("login");
      expect(shared.includes("hunter2"), entry).toBe(isHeld);
      await expect(notice(page)).toContainText(isHeld ? "with the Secret's data" : "without the Secret's data");
    }
  }
});

test("nothing that may be a Secret is shared before the engine has looked", async ({ page }) => {
  await holdEngine(page);
  await page.goto(linkTo(COPYING));
  await page.evaluate(() => navigator.clipboard.writeText("untouched"));
  await choose(page, "Share", "Copy bug report");
  await expect(notice(page)).toContainText("Not shared");
  expect(await clipboard(page)).toBe("untouched");
});
