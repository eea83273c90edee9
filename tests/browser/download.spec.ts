import { expect } from "@playwright/test";
import { TASKS } from "../../scripts/site";
import { BUDGET, bytesBeforeResult, bytesBeforeTyping } from "./support/budget";
import { linkTo, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const RARE = addTeam({ team: "\"{{ truncate(sha256('a'), `8`) }}\"" });
const LINKS = {
  "a plain visit": "./",
  "a policy that calls a rare function": linkTo({ policies: RARE, resources: pod("web") }),
  ...Object.fromEntries(
    [...(TASKS["Reproduce a bug report"] ?? []), "terraform-api-call"].map((name) => [name, `./#example=${name}`]),
  ),
};

test("the page can be typed in within its budget", async ({ page }) => {
  expect(await bytesBeforeTyping(page, "./")).toBeLessThanOrEqual(BUDGET.editable);
});

for (const [name, link] of Object.entries(LINKS)) {
  test(`${name} has its result within the budget`, async ({ page, playground }) => {
    expect(await bytesBeforeResult(page, link)).toBeLessThanOrEqual(BUDGET.answered);
    await expect(playground.result).not.toHaveAttribute("data-outcome", "invalid");
  });
}
