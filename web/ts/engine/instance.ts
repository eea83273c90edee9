// One instance of the engine, with the parts that it has so far.
import type * as Bindings from "wasm/worker";
import { fileOf, PARTS, type Part } from "./parts";

/** Written in by the build. */
declare const ENGINE_BUILD: string;

const modules = new Map<string, Promise<WebAssembly.Module>>();

function compile(part: Part | "core"): Promise<WebAssembly.Module> {
  const file = fileOf(ENGINE_BUILD, part);
  const module = modules.get(file) ?? download(file);
  modules.set(file, module);
  module.catch(() => modules.delete(file));
  return module;
}

async function download(file: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await fetch(file)).arrayBuffer());
}

export class Instance {
  private readonly core: Promise<WebAssembly.Exports>;
  private readonly linked = new Set<Part>();

  constructor(readonly bindings: typeof Bindings) {
    this.core = bindings.default({ module_or_path: compile("core") });
  }

  get isWhole(): boolean {
    return this.linked.size === PARTS.length;
  }

  /** A part writes its functions into the core's table, where they are null until then. */
  async load(parts: Part[]): Promise<void> {
    const link = async (part: Part): Promise<void> => {
      const [core, module] = await Promise.all([this.core, compile(part)]);
      await WebAssembly.instantiate(module, { "": core });
      this.linked.add(part);
    };
    await Promise.all([this.core, ...parts.filter((part) => !this.linked.has(part)).map(link)]);
  }
}
