// Bundles the TypeScript and the styles into the folder where Trunk has put the two wasm modules.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { ENGINE, SITE } from "./site";
import { splitEngine } from "./split-engine";

const WORKER_FILES = ["worker.js", "worker_bg.wasm"];
for (const file of WORKER_FILES) cpSync(join(SITE, file), join(ENGINE, file));

const common = {
  outdir: SITE,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
} satisfies BuildOptions;

const [app] = await Promise.all([
  build({
    ...common,
    entryPoints: ["web/ts/app.ts"],
    splitting: true,
    metafile: true,
    // The Rust side imports `mutalab/…`.
    alias: { mutalab: resolve("web/ts"), "wasm/page": `${SITE}/page.js` },
  }),
  build({
    ...common,
    entryPoints: { "engine-worker": "web/ts/engine/worker.ts" },
    alias: { "wasm/whole-engine": `${SITE}/worker.js`, "wasm/partial-engine": `${ENGINE}/worker.js` },
    define: { ENGINE_BUILD: JSON.stringify(splitEngine()) },
  }),
  build({ ...common, entryPoints: { embed: "web/ts/embed/host.ts" }, format: "iife" }),
  build({ ...common, entryPoints: { app: "static/styles/index.css" }, loader: { ".svg": "dataurl" } }),
]);

for (const file of [...WORKER_FILES, "page.js"]) rmSync(join(SITE, file));

// The browser would learn of these chunks only from app.js.
const entry = Object.values(app.metafile.outputs).find((output) => output.entryPoint === "web/ts/app.ts");
const chunks = entry?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
const preloads = chunks.map(({ path }) => `  <link rel="modulepreload" href="${basename(path)}">\n  `);
const page = readFileSync("index.html", "utf8").replace(/^.*data-trunk.*\n/gm, "");
writeFileSync(`${SITE}/index.html`, page.replace("</head>", `${preloads.join("")}</head>`));
