/** What wasm-bindgen writes for the toolbox's module, which the package shares with the page. */
declare module "mutalab:engine" {
  export default function init(source: { module_or_path: URL }): Promise<unknown>;
  export function initSync(source: { module: Uint8Array }): unknown;
  export function evaluateToJson(scenario: unknown, trace: boolean, checks: boolean, now: string): string;
  export function exploreToJson(scenario: unknown, seed: number, inputs?: number): string;
  export function migrateToJson(scenario: unknown, to: string | undefined, seed: number, inputs?: number): string;
  export function parseExactly(json: string): unknown;
}
