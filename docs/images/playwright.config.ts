import { defineConfig } from "@playwright/test";
import base from "../../playwright.config";

export default defineConfig(base, {
  testDir: ".",
  testMatch: "screenshots.ts",
  outputDir: "../../test-results",
  globalSetup: "../../tests/browser/support/setup.ts",
  use: { viewport: { width: 1360, height: 860 }, deviceScaleFactor: 1.5 },
});
