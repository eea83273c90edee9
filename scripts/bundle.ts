// Bundles the TypeScript and the styles into the folder where Trunk has put the two wasm modules.
// Each file that the page loads is named by its content, so the files of two releases never meet.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { ENGINE_BINDINGS, ENGINE_WASM, SITE } from "./site";

cpSync(join(SITE, "worker.js"), ENGINE_BINDINGS);
cpSync(join(SITE, "worker_bg.wasm"), ENGINE_WASM);

const common = {
  outdir: SITE,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
} satisfies BuildOptions;

await build({ ...common, entryPoints: { embed: "web/ts/embed/host.ts" }, format: "iife" });

const worker = await build({
  ...common,
  entryPoints: ["web/ts/engine/worker.ts"],
  alias: { "wasm/engine": ENGINE_BINDINGS },
  write: false,
});

const { metafile } = await build({
  ...common,
  entryPoints: ["web/ts/app.ts", { in: "static/styles/index.css", out: "app" }],
  entryNames: "[name]-[hash]",
  splitting: true,
  metafile: true,
  loader: { ".svg": "dataurl", ".wasm": "file" },
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text) },
  alias: {
    // The Rust side imports `mutalab/…`.
    mutalab: resolve("web/ts"),
    "wasm/page": join(SITE, "page.js"),
    "wasm/page.wasm": join(SITE, "page_bg.wasm"),
    "wasm/engine.wasm": ENGINE_WASM,
  },
});

for (const file of ["page.js", "page_bg.wasm", "worker.js", "worker_bg.wasm"]) rmSync(join(SITE, file));

let page = readFileSync("index.html", "utf8").replace(/^.*data-trunk.*\n/gm, "");
for (const [path, { entryPoint, imports }] of Object.entries(metafile.outputs)) {
  page = page.replace(`"${basename(path).replace(/-\w+\./, ".")}"`, `"${basename(path)}"`);
  if (entryPoint !== "web/ts/app.ts") continue;
  // The browser would learn of these chunks only from the script.
  const chunks = imports.filter(({ kind }) => kind === "import-statement");
  const preloads = chunks.map((chunk) => `  <link rel="modulepreload" href="${basename(chunk.path)}">\n  `);
  page = page.replace("</head>", `${preloads.join("")}</head>`);
}
writeFileSync(join(SITE, "index.html"), page);
