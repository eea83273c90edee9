// One example for documentation sites, and what its reader must find, whatever markup a generator gives it.
import { expect, type Page } from "@playwright/test";
import { scenarioIn } from "./links";
import { pod } from "./samples";

/** Its block scalar changes with any line that is doubled, dropped, numbered or trimmed. */
const POLICY = `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: proxy
spec:
  rules:
    - name: configure
      match: {any: [{resources: {kinds: [Pod]}}]}

      mutate:
        patchStrategicMerge:
          metadata:
            annotations:
              conf: |
                listen 80;

                1 < 2 && "root" /srv;
`;
const SCENARIO = { title: "Proxy", policies: POLICY, resources: pod("web") };

export const BLOCKS = [`# mutalab: policy Proxy\n${POLICY}`, `# mutalab: resource\n${pod("web")}`];

/** The example runs, with the very text that was written, and no box of its blocks is left in view. */
export async function expectExample(page: Page) {
  const frame = page.locator("iframe");
  await expect(frame.contentFrame().locator("ins")).toContainText(["listen 80;"]);
  await expect(frame).toBeVisible();
  expect(scenarioIn((await frame.getAttribute("src")) as string)).toEqual(SCENARIO);
  await expect(page.locator(":is(pre, .highlight, .theme-code-block):visible")).toHaveCount(0);
  await expect(frame).toHaveCount(1);
}

const click = (page: Page, label: string) => page.getByText(label, { exact: true }).click();

/** Each way to lay the blocks out, with what the reader does and finds. */
export const READINGS = {
  /** Both blocks are in a closed `details` with the summary "Show". */
  async folded(page: Page) {
    await click(page, "Show");
    await expectExample(page);
  },

  /** The tab "First" has prose, and "Second" has both blocks. */
  async tabbed(page: Page) {
    await click(page, "Second");
    await expectExample(page);
    await click(page, "First");
    await expect(page.locator("iframe")).toBeHidden();
    await click(page, "Second");
    await expectExample(page);
  },

  /** The tab "First" has the policy, and "Second" has the resource. */
  async spread(page: Page) {
    await expectExample(page);
    await click(page, "Second");
    await expect(page.locator("pre:visible")).toContainText(["kind: Pod"]);
    await expect(page.locator("iframe")).toBeHidden();
  },
};
