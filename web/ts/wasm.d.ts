// What wasm-bindgen writes. scripts/bundle.ts says where it is.

declare module "wasm/page" {
  export default function start(source: { module_or_path: string }): Promise<unknown>;
}

declare module "wasm/engine" {
  export default function start(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function answer(query: string, now: string): string;
}

declare module "wasm/toolbox" {
  export function initSync(source: { module: WebAssembly.Module }): unknown;
  export function perform(task: string, now: string, progress: (json: string) => void): string;
}

declare module "*.wasm" {
  /** The file's address, relative to the page. */
  const address: string;
  export default address;
}
