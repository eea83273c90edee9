import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "@playwright/test";
import { expectExample, READINGS } from "../browser/support/embeds";
import { DIST, type Site, serve } from "../browser/support/server";
import { GENERATORS } from "./generators";

/** Builds the generator's site with a copy of the playground in it, and gives its folder. */
function build(name: string): string {
  const { content, home, command, pages } = GENERATORS[name];
  const root = resolve("build/embeds", name);
  rmSync(root, { recursive: true, force: true });
  cpSync(join("tests/embeds", name), root, { recursive: true });
  if (name === "docusaurus") symlinkSync(process.env.DOCUSAURUS_MODULES as string, join(root, "node_modules"));

  mkdirSync(join(root, content), { recursive: true });
  const links = Object.keys(pages).map((page) => `- [Open ${page}](/some/path/${page}/)\n`);
  for (const [page, text] of Object.entries({ ...pages, [home]: links.join("") })) {
    writeFileSync(join(root, content, `${page}.md`), `---\ntitle: Page\n---\n\n${text}`);
  }
  const env = { ...process.env, NO_UPDATE_NOTIFIER: "1", NO_MKDOCS_2_WARNING: "1" };
  execFileSync(command[0], command.slice(1), { cwd: root, env, stdio: ["ignore", "ignore", "inherit"] });
  symlinkSync(resolve(DIST), join(root, "public/mutalab"));
  return join(root, "public");
}

for (const [name, { pages }] of Object.entries(GENERATORS)) {
  test.describe(name, () => {
    let site: Site;
    test.beforeAll(async () => {
      test.setTimeout(0);
      site = await serve(build(name));
    });
    test.afterAll(() => site?.close());

    for (const layout of Object.keys(pages)) {
      // A single-page site draws the blocks itself after a link, and takes over those of the HTML after a load.
      test(`${layout}: the example runs, after a link and after a load`, async ({ page }) => {
        const read = READINGS[layout] ?? expectExample;
        await page.goto(site.url);
        await page.getByRole("link", { name: `Open ${layout}`, exact: true }).click();
        await read(page);
        await page.goto("about:blank");
        await page.goto(`${site.url}${layout}/`, { waitUntil: "networkidle" });
        await read(page);
      });
    }
  });
}
