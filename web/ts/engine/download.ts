// Fetches parts of the engine, and puts a module together from them.
import { XzReadableStream } from "xz-decompress";
import { fileOf, type Part } from "./parts";
import { type Bytes, bodiesOf, withBodies } from "./wasm-code";

/** Written in by the build. */
declare const ENGINE_BUILD: string;

const downloads = new Map<Part | "core", Promise<Bytes>>();

export function download(part: Part | "core"): Promise<Bytes> {
  const bytes = downloads.get(part) ?? fetchBytes(fileOf(ENGINE_BUILD, part));
  downloads.set(part, bytes);
  bytes.catch(() => downloads.delete(part));
  return bytes;
}

async function fetchBytes(file: string): Promise<Bytes> {
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(`${file}: status ${response.status}`);
  return new Uint8Array(await new Response(new XzReadableStream(response.body)).arrayBuffer());
}

/** A function that none of these parts holds keeps the core's body, which traps. */
export async function moduleWith(parts: Part[]): Promise<WebAssembly.Module> {
  const [core, ...others] = await Promise.all([download("core"), ...parts.map(download)]);
  const held = others.map(bodiesOf);
  const bodyOf = (inCore: Bytes, index: number): Bytes =>
    held.map((bodies) => bodies[index]).find((body) => body && body.length > 1) ?? inCore;
  return WebAssembly.compile(withBodies(core, bodiesOf(core).map(bodyOf)));
}
