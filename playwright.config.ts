import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// Without one, Playwright starts the Chromium that it installed itself.
const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/support/setup.ts",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only when retried is reported as flaky.
  retries: process.env.CI ? 2 : 0,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: process.env.MUTALAB_TEST_SITE,
    serviceWorkers: "block",
    launchOptions: { executablePath: chromium, args: ["--disable-quic"] },
  },
});
