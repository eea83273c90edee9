#!/usr/bin/env node
// The package's `mutalab` command starts the native CLI that was packed for this platform.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

const WRONG_USAGE = 2;

// Windows on ARM runs programs for x64.
const path = process.platform === "win32" ? "win32-x64/mutalab.exe" : `${process.platform}-${process.arch}/mutalab`;
const program = fileURLToPath(new URL(`cli/${path}`, import.meta.url));

if (!existsSync(program)) {
  console.error(`error: this package has no CLI for ${process.platform} on ${process.arch}; build one with cargo`);
  process.exit(WRONG_USAGE);
}

const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`error: ${error.message}`);
  process.exit(WRONG_USAGE);
});
// A shell reports a program that a signal has ended in the same way.
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
