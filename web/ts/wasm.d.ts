// The modules that wasm-bindgen writes. scripts/bundle.ts says where they are.

declare module "wasm/page" {
  export default function start(): Promise<unknown>;
}

declare module "wasm/whole-engine" {
  export default function load(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function answer(query: string, now: string): string;
}

/** A second copy, since each can hold only one instance. */
declare module "wasm/partial-engine" {
  export { answer, default } from "wasm/whole-engine";
}
