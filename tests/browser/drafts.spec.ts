// Work that was on screen can be found again, and the page says so only when it can.
import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { asksBeforeClosing, openDrafts } from "./support/drafts";
import { addressHolds, choose, notice, scenarioIn } from "./support/links";
import { Playground, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const scenario = { title: "Team label", policies: addTeam(), resources: pod("web") };

async function edit(playground: Playground, team: string) {
  await playground.paste("Policy", addTeam({ team }));
  await addressHolds(playground.page, team);
}

/** The Scenario of each draft, found as a user would: by opening them in turn. */
async function everyDraft(page: Page) {
  const found = [];
  const count = await (await openDrafts(page)).count();
  await page.keyboard.press("Escape");
  for (let index = 0; index < count; index++) {
    const entries = await page.evaluate(() => history.length);
    await (await openDrafts(page)).nth(index).click();
    await page.waitForFunction((before) => history.length > before && location.hash.startsWith("#v1="), entries);
    found.push(scenarioIn(page.url()));
  }
  return found;
}

test("work survives a reload at once, another link, and a new visit", async ({ page, playground }) => {
  await playground.open(scenario);
  await edit(playground, "mine");
  await page.keyboard.insertText("# last words");
  await page.reload();
  await expect(playground.editor("Policy")).toContainText("last words");

  await playground.open("gatekeeper-modify-set");
  await playground.paste("Resource", pod("second"));
  await page.goto("./#example=kyverno-why-not");
  await expect(notice(page)).toContainText("earlier work is kept");
  await choose(page, "Open", "Team label");
  await expect(playground.editor("Policy")).toContainText("last words");

  await page.goto("about:blank");
  await page.goto("./");
  await expect(playground.editor("Resource")).toContainText("second");
  expect(await asksBeforeClosing(page)).toBe(false);
});

test("typing keeps one draft, and neither another tab nor a paste writes over it", async ({
  page,
  playground,
  context,
}) => {
  await playground.open(scenario);
  await edit(playground, "first");
  await playground.type("Policy", "# typed");
  await addressHolds(page, "# typed");
  await edit(playground, "second");

  const other = new Playground(await context.newPage());
  await other.page.goto("./");
  await other.type("Policy", "# in the other tab");
  await addressHolds(other.page, "other tab");
  expect((await everyDraft(page)).map(({ policies }) => policies)).toEqual([
    `${addTeam({ team: "second" })}# in the other tab`,
    addTeam({ team: "second" }),
    `${addTeam({ team: "first" })}# typed`,
  ]);
});

test("a switch on an example makes no draft, and no number of drafts pushes one out", async ({ page, playground }) => {
  await playground.open("first-mutation");
  await page.getByRole("radio", { name: "UPDATE" }).check();
  await addressHolds(page, "UPDATE");
  await expect(await openDrafts(page)).toHaveCount(0);
  await page.keyboard.press("Escape");
  for (let index = 0; index < 14; index++) await playground.paste("Resource", pod(`pod-${index}`));
  await expect(await openDrafts(page)).toHaveCount(14);
  await page.getByRole("button", { name: "Forget this draft" }).first().click();
  await expect(page.locator(".draft")).toHaveCount(13);
});

test("after Forget all, nothing is kept or said to be", async ({ page, playground }) => {
  await playground.open(scenario);
  await playground.paste("Policy", addTeam({ team: "mine" }));
  await choose(page, "Open", "Forget all");
  await page.keyboard.press("Escape");
  await playground.tab("Result", "Patch");
  await page.goto("./#example=gatekeeper-modify-set");
  await addressHolds(page, "ModifySet");
  await expect(notice(page)).not.toContainText("work");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

function fill(storage: "localStorage" | "sessionStorage") {
  for (let size = 1 << 23, key = 0; size >= 1; ) {
    try {
      window[storage].setItem(`filler${key++}`, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

for (const storages of [["localStorage"], ["localStorage", "sessionStorage"]] as const) {
  test(`with ${storages.join(" and ")} full, work says that it is not saved`, async ({ page, playground }) => {
    await playground.open(scenario);
    for (const storage of storages) await page.evaluate(fill, storage);
    await edit(playground, "mine");
    await expect(page.getByText("Not saved", { exact: true })).toBeVisible();

    await page.goto("./#example=gatekeeper-modify-set");
    await expect(notice(page)).toContainText("could not be saved");
    expect(await asksBeforeClosing(page)).toBe(true);
    await choose(page, "Open", "Team label");
    await expect(playground.editor("Policy")).toContainText("mine");

    await page.evaluate(() => localStorage.clear());
    await playground.type("Policy", "# room again");
    await expect(page.getByText("Not saved", { exact: true })).toBeHidden();
  });
}

test("damaged storage does not stop the page", async ({ page, playground }) => {
  await page.addInitScript(() => {
    localStorage.setItem("mutalab.drafts.v1", '[{"fragment": "v1=x"}, null');
    for (const [key, text] of ["{", "null", '{"fragment": 1}', '{"fragment": "v1=x"}'].entries()) {
      localStorage.setItem(`mutalab.draft.${key}`, text);
    }
  });
  await page.goto("./");
  await playground.expectOutcome("mutated");
});

/** What a browser held after a visit to release 0.1. Add samples, but never change one. */
const RELEASED = JSON.parse(readFileSync("tests/browser/samples/storage-0.1.json", "utf8"));

test("what release 0.1 stored opens whole, and stays through later edits", async ({ page, playground }) => {
  await page.goto("./no-such-page");
  await page.evaluate((sample) => {
    Object.assign(localStorage, sample.localStorage);
    Object.assign(sessionStorage, sample.sessionStorage);
    // A reload, in the middle of which the site is updated.
    history.replaceState(null, "", "./");
  }, RELEASED);
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await playground.tab("Resource", "Cluster");
  await expect(playground.editor("Cluster")).toContainText("hunter2");
  await edit(playground, "later");

  const drafts = await everyDraft(page);
  for (const { fragment } of JSON.parse(RELEASED.localStorage["mutalab.drafts.v1"])) {
    expect(drafts).toContainEqual(scenarioIn(`#${fragment}`));
  }
  await choose(page, "Open", "(with a Secret)");
  await playground.tab("Resource", "Cluster");
  await expect(playground.editor("Cluster")).toContainText("hunter2");
  await choose(page, "Open", "Forget all");
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["mutalab.theme"]);
});

/** A linear congruential generator, so that a seed always gives the same run. */
function randomFrom(seed: number) {
  let state = seed;
  return (count: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

for (const seed of (process.env.MUTALAB_SEEDS ?? "1,2,3").split(",").map(Number)) {
  test(`whatever two tabs showed can be found again, with seed ${seed}`, async ({ context }) => {
    test.slow();
    const random = randomFrom(seed);
    const visit = async () => {
      const tab = new Playground(await context.newPage());
      await tab.page.goto("./");
      await tab.settled();
      return tab;
    };
    const tabs = [await visit(), await visit()];

    // The model: each text of the user's that a tab showed when it was left. Each such text has a mark.
    const left = new Set<string>();
    const leave = async (tab: Playground) => {
      const text = (await tab.editor("Policy").locator(".cm-line").allTextContents()).join("\n");
      if (text.includes("#mark")) left.add(text);
    };
    const goTo = async (tab: Playground, go: () => Promise<unknown>) => {
      await leave(tab);
      await go();
      await tab.page.waitForURL(/#v1=/);
      await tab.settled();
    };
    const acts: Record<string, (tab: Playground, mark: string) => Promise<unknown>> = {
      type: (tab, mark) => tab.type("Policy", `\n${mark}`),
      "type on": (tab, mark) => tab.type("Policy", mark),
      paste: (tab, mark) => leave(tab).then(() => tab.paste("Policy", `${mark}\n`)),
      switch: (tab) => tab.page.getByRole("radio").nth(random(2)).check(),
      example: (tab) => goTo(tab, () => tab.page.goto("./#example=gatekeeper-modify-set")),
      draft: async (tab) => {
        const drafts = await openDrafts(tab.page);
        const count = await drafts.count();
        if (count === 0) return tab.page.keyboard.press("Escape");
        const entries = await tab.page.evaluate(() => history.length);
        await goTo(tab, async () => {
          await drafts.nth(random(Math.min(count, 2))).click();
          await tab.page.waitForFunction((before) => history.length > before, entries);
        });
      },
      reload: (tab) => goTo(tab, () => tab.page.reload()),
      "close and return": async (tab) => {
        await leave(tab);
        expect(await asksBeforeClosing(tab.page)).toBe(false);
        tabs[tabs.indexOf(tab)] = await visit();
      },
    };
    for (let step = 0; step < 30; step++) {
      const [index, [name, act]] = [random(2), Object.entries(acts)[random(Object.keys(acts).length)]];
      await test.step(`tab ${index}: ${name}`, async () => {
        await tabs[index].page.bringToFront();
        await act(tabs[index], `#mark${step}.`);
      });
    }
    for (const tab of tabs) {
      await leave(tab);
      expect(await asksBeforeClosing(tab.page)).toBe(false);
    }

    const found = (await everyDraft((await visit()).page)).map(({ policies }) => policies);
    expect(left.size).toBeGreaterThan(2);
    expect(found).toEqual(expect.arrayContaining([...left]));
  });
}
