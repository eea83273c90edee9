// Bundles the TypeScript and the styles into the folder where Trunk has put the two wasm modules.
import { resolve } from "node:path";
import { build } from "esbuild";

const outdir = resolve(process.argv[2]);
const common = { outdir, bundle: true, minify: true, format: "esm", target: "es2022", logLevel: "warning" };

await Promise.all([
  build({
    ...common,
    entryPoints: ["web/ts/app.ts"],
    splitting: true,
    // The Rust side imports `mutalab/…`.
    alias: { mutalab: resolve("web/ts"), "wasm/page": `${outdir}/page.js` },
  }),
  build({ ...common, entryPoints: ["web/ts/engine-worker.ts"], alias: { "wasm/worker": `${outdir}/worker.js` } }),
  build({ ...common, entryPoints: { app: "static/styles/index.css" }, loader: { ".svg": "dataurl" } }),
]);
