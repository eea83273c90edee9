// The modules that wasm-bindgen writes. scripts/bundle.ts says where they are.

declare module "wasm/page" {
  export default function start(): Promise<unknown>;
}

declare module "wasm/worker" {
  export default function load(): Promise<unknown>;
  export function answer(query: string, now: string): string;
}
