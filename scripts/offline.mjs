// Writes the service worker for a finished site. Any change to a file changes it, which is how browsers learn of a release.
//
//   node scripts/offline.mjs SITE_DIR
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { buildSync } from "esbuild";

const NAME = "service-worker.js";

const site = process.argv[2];
const paths = readdirSync(site, { recursive: true }).sort();
const files = paths.filter((path) => path !== NAME && statSync(join(site, path)).isFile());
const hash = createHash("sha256");
for (const file of files) hash.update(file).update(readFileSync(join(site, file)));

const release = { id: hash.digest("hex").slice(0, 16), files: files.map((file) => file.replaceAll(sep, "/")) };
buildSync({
  entryPoints: [join(import.meta.dirname, "../web/ts/service-worker.ts")],
  define: { RELEASE: JSON.stringify(release) },
  bundle: true,
  minify: true,
  outfile: join(site, NAME),
});
