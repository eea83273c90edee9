import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

// Without one, Playwright starts the Chromium that it installed itself.
const chromium = onPath("chromium");

/** These specs need the optimised build. */
const OF_THE_RELEASE = ["download.spec.ts", "package.spec.ts"];

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/support/setup.ts",
  projects: [
    { name: "page", testIgnore: OF_THE_RELEASE },
    { name: "release", testMatch: OF_THE_RELEASE },
    {
      name: "firefox",
      testMatch: ["debugger.spec.ts", "editing.spec.ts", "offers.spec.ts", "reports.spec.ts", "workloads.spec.ts"],
      grepInvert: /@chromium/,
      // This channel drives a stock Firefox, over WebDriver BiDi.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: onPath("firefox-esr", "firefox") },
      },
    },
    { name: "generators", testDir: "tests/embeds" },
  ],
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // A test that would pass only when retried has found a fault, even when `--retries` allows the retry.
  retries: 0,
  failOnFlakyTests: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: process.env.MUTALAB_TEST_SITE,
    serviceWorkers: "block",
    launchOptions: { executablePath: chromium, args: ["--disable-quic"] },
  },
});
