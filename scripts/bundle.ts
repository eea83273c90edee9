// Bundles the TypeScript and the styles into the folder where Trunk has put the wasm modules.
// Each file that the page loads is named by its content, so the files of two releases never meet.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { SITE, TOOLBOX_BINDINGS, TOOLBOX_WASM } from "./site";

const fromTrunk = readdirSync(SITE).filter((name) => /\.(js|wasm)$/.test(name));
// The quick build has no module for the engine alone, since the toolbox can do its work.
const engine = join(SITE, existsSync(join(SITE, "worker.js")) ? "worker" : "toolbox");
const engineWasm = join(SITE, "engine.wasm");
cpSync(`${engine}_bg.wasm`, engineWasm);
cpSync(join(SITE, "toolbox.js"), TOOLBOX_BINDINGS);
cpSync(join(SITE, "toolbox_bg.wasm"), TOOLBOX_WASM);

const common = {
  outdir: SITE,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
} satisfies BuildOptions;

await build({ ...common, entryPoints: { embed: "web/ts/embed/host.ts" }, format: "iife" });

/** Gives a worker's script as a string literal. */
async function sourceOf(script: string): Promise<string> {
  const alias = { "wasm/engine": `${engine}.js`, "wasm/toolbox": TOOLBOX_BINDINGS };
  const { outputFiles } = await build({ ...common, entryPoints: [script], alias, write: false });
  return JSON.stringify(outputFiles[0]?.text);
}

const { metafile } = await build({
  ...common,
  entryPoints: ["web/ts/app.ts", { in: "static/styles/index.css", out: "app" }],
  entryNames: "[name]-[hash]",
  splitting: true,
  metafile: true,
  loader: { ".svg": "dataurl", ".wasm": "file" },
  define: {
    WORKER_SOURCE: await sourceOf("web/ts/engine/worker.ts"),
    TOOLBOX_SOURCE: await sourceOf("web/ts/engine/toolbox-worker.ts"),
  },
  alias: {
    // The Rust side imports `mutalab/…`.
    mutalab: resolve("web/ts"),
    "wasm/page": join(SITE, "page.js"),
    "wasm/page.wasm": join(SITE, "page_bg.wasm"),
    "wasm/engine.wasm": engineWasm,
    "wasm/toolbox.wasm": TOOLBOX_WASM,
  },
});

for (const file of [...fromTrunk, basename(engineWasm)]) rmSync(join(SITE, file));

let page = readFileSync("index.html", "utf8");
for (const [path, { entryPoint, imports }] of Object.entries(metafile.outputs)) {
  page = page.replace(`"${basename(path).replace(/-\w+\./, ".")}"`, `"${basename(path)}"`);
  if (entryPoint !== "web/ts/app.ts") continue;
  // The browser would learn of these chunks only from the script.
  const chunks = imports.filter(({ kind }) => kind === "import-statement");
  const preloads = chunks.map((chunk) => `  <link rel="modulepreload" href="${basename(chunk.path)}">\n  `);
  page = page.replace("</head>", `${preloads.join("")}</head>`);
}
writeFileSync(join(SITE, "index.html"), page);
