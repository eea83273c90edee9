// Packs the engine and the CLI for npm, into build/. It takes the page's toolbox, as `make dist` left it.
// Its argument is the CLI for this platform, or a folder that has a folder like `linux-x64` for each platform.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { TOOLBOX_BINDINGS, TOOLBOX_WASM } from "./site";

const OUT = "build/npm";
const CLI = process.argv[2] ?? "target/release/mutalab";

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });

await build({
  entryPoints: ["npm/node.ts", "npm/browser.ts", "npm/cli.ts"],
  alias: { "mutalab:engine": TOOLBOX_BINDINGS },
  external: ["node:*"],
  bundle: true,
  format: "esm",
  outdir: OUT,
});
const declarations = ["-p", "npm", "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", OUT];
execFileSync("npx", ["tsc", ...declarations], { stdio: "inherit" });

const below = statSync(CLI).isDirectory() ? "" : join(`${process.platform}-${process.arch}`, basename(CLI));
cpSync(CLI, join(OUT, "cli", below), { recursive: true });
copyFileSync(TOOLBOX_WASM, join(OUT, "engine.wasm"));
copyFileSync("docs/javascript.md", join(OUT, "README.md"));
copyFileSync("LICENSE", join(OUT, "LICENSE"));
const version = /^version = "(.+)"/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1];
const manifest = JSON.parse(readFileSync("npm/manifest.json", "utf8"));
writeFileSync(join(OUT, "package.json"), JSON.stringify({ ...manifest, version }, null, 2));

execFileSync("npm", ["pack", "--loglevel=warn", "--pack-destination", ".."], { cwd: OUT, stdio: "inherit" });
