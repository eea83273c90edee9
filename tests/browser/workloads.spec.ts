// A workload is followed to its first Pod.
import { expect } from "@playwright/test";
import { test } from "./support/playground";

test("the Pod's diff and trace stand under the workload's", async ({ playground }) => {
  await playground.open("workload-applied-twice");
  await expect(playground.verdict).toContainText("applied twice");
  const added = playground.result.getByRole("tabpanel").locator("ins");
  await expect(added).toHaveText([/image: mirror\/nginx/, /image: mirror\/mirror\/nginx/]);
  await playground.tab("Result", "Trace");
  await expect(playground.result.getByText("Its Pod", { exact: true })).toBeVisible();
});

test("a workload whose Pod is refused is a failure, until the namespace allows it", async ({ playground }) => {
  await playground.open("finding-denied");
  await playground.expectOutcome("failed");
  await expect(playground.verdict).toContainText("no Pod will start");
  await playground.paste("Cluster", "");
  await expect(playground.verdict).toContainText("its Pods get");
  await expect(playground.remark("denied")).toHaveCount(0);
});
