// Writes the service worker. Any change to another file changes it too, which is how browsers learn of a release.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { SITE } from "./site";

const paths = readdirSync(SITE, { recursive: true, encoding: "utf8" }).sort();
const files = paths.filter((path) => statSync(join(SITE, path)).isFile());
const hash = createHash("sha256");
for (const file of files) hash.update(file).update(readFileSync(join(SITE, file)));

buildSync({
  entryPoints: ["web/ts/service-worker.ts"],
  define: { RELEASE: JSON.stringify({ id: hash.digest("hex").slice(0, 16), files }) },
  bundle: true,
  minify: true,
  outdir: SITE,
});
