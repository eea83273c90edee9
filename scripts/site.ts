// The folder that Trunk is filling, or the first argument.
import { resolve } from "node:path";

export const SITE: string = resolve(process.argv[2] ?? process.env.TRUNK_STAGING_DIR ?? "dist");
