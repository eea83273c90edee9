// The modules that wasm-bindgen writes. scripts/bundle.ts says where they are.

declare module "wasm/page" {
  export default function start(): Promise<unknown>;
}

declare module "wasm/worker" {
  export default function load(source: { module_or_path: Promise<WebAssembly.Module> }): Promise<WebAssembly.Exports>;
  export function answer(query: string, now: string): string;
}

/** A second copy, since each can hold only one instance. */
declare module "wasm/spare-worker" {
  export { answer, default } from "wasm/worker";
}
