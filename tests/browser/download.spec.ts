import { expect } from "@playwright/test";
import { FEATURED } from "../../scripts/site";
import { BUDGET, firstVisit } from "./support/budget";
import { linkTo, test } from "./support/playground";
import { addTeam, pod } from "./support/samples";

const RARE = addTeam({ team: "\"{{ truncate(sha256('a'), `8`) }}\"" });
const LINKS = {
  "a plain visit": "./",
  "a policy that calls a rare function": linkTo({ policies: RARE, resources: pod("web") }),
  ...Object.fromEntries([...FEATURED.slice(1), "terraform-api-call"].map((name) => [name, `./#example=${name}`])),
};

for (const [name, link] of Object.entries(LINKS)) {
  test(`${name} stays within the download budget`, async ({ page, playground }) => {
    const { editable, answered } = await firstVisit(page, link);
    await expect(playground.result).not.toHaveAttribute("data-outcome", "invalid");
    expect(editable).toBeLessThanOrEqual(BUDGET.editable);
    expect(answered).toBeLessThanOrEqual(BUDGET.answered);
  });
}
