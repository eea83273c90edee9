// A copy of the built site, which a test can replace with its next release.
import { appendFileSync, cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { DIST, serve } from "./server";

const HASH = /-[A-Z2-7]{8}(?=\.(js|css|wasm)\b)/g;
const NEXT = "-NEXTNEXT";

/** As a real release does, this renames each file that is named by its content. The body's `--release` is `next`. */
function release(folder: string): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (/\.(js|html)$/.test(name)) writeFileSync(path, readFileSync(path, "utf8").replace(HASH, NEXT));
    if (name.endsWith(".css")) appendFileSync(path, "body{--release:next}");
    renameSync(path, join(folder, name.replace(HASH, NEXT)));
  }
  const worker = join(folder, "service-worker.js");
  writeFileSync(worker, readFileSync(worker, "utf8").replace(/id:"\w+"/, 'id:"next"'));
}

export async function serveReleases() {
  const folder = test.info().outputPath("site");
  cpSync(DIST, folder, { recursive: true });
  return { ...(await serve(folder)), releaseNext: () => release(folder) };
}
