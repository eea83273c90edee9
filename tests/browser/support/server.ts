import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const DIST = process.env.MUTALAB_DIST ?? "dist";

const SUB_PATH = "/some/path/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

type Stall = "before the headers" | "in the body";

export type Site = Awaited<ReturnType<typeof serve>>;

/** Serves a folder from a sub-path, on a free port. It sends no caching headers, so `requests` shows every download. */
export async function serve(folder: string) {
  const requests: string[] = [];
  let stall: Stall | undefined;
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = pathname.replace(/\/$/, "/index.html").slice(SUB_PATH.length);
    requests.push(file);
    if (stall === "in the body") response.writeHead(200).write(" ");
    if (stall) return;
    const body = pathname.startsWith(SUB_PATH) && (await readFile(join(folder, file)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "text/plain" });
    response.end(body || "not found");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    requests,
    /** From now on no answer is finished, and the connections stay open. */
    stall(where: Stall) {
      stall = where;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
