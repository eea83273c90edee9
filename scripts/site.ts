// What the steps of a build share.
import { resolve } from "node:path";

/** The folder that Trunk is filling. */
export const SITE: string = resolve(process.env.TRUNK_STAGING_DIR ?? "dist");
/** The toolbox of the last build, and its bindings. The npm package is made from them too. */
export const TOOLBOX_WASM: string = resolve("build/toolbox/toolbox.wasm");
export const TOOLBOX_BINDINGS: string = resolve("build/toolbox/toolbox.js");
/** The examples that head the gallery. The first is what a first visit shows. */
export const FEATURED = [
  "first-mutation",
  "spot-affinity",
  "foreach-descending",
  "api-call-data",
  "apply-to-operations",
];
