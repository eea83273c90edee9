// What the steps of a build share.
import { resolve } from "node:path";

/** The folder that Trunk is filling. */
export const SITE: string = resolve(process.env.TRUNK_STAGING_DIR ?? "dist");
/** The toolbox of the last build, and its bindings. The npm package is made from them too. */
export const TOOLBOX_WASM: string = resolve("build/toolbox/toolbox.wasm");
export const TOOLBOX_BINDINGS: string = resolve("build/toolbox/toolbox.js");
/** The gallery's groups, each with the beginnings of its examples' names. The first example is what a first visit shows. */
export const TASKS: Record<string, string[]> = {
  "Start here": ["first-policy", "first-mutation", "kyverno-why-not"],
  "Reproduce a bug report": ["spot-affinity", "foreach-descending", "api-call-data", "apply-to-operations"],
  "Change containers and images": [
    "kyverno-cel-apply",
    "kyverno-mirror",
    "kubernetes-sidecar",
    "kubernetes-atomic",
    "gatekeeper-",
  ],
  "Use data from the cluster": ["kyverno-config-map", "kyverno-cel-lookup", "kubernetes-params", "terraform-"],
  "Follow a workload to its Pod": [
    "kyverno-autogen",
    "kyverno-second-run",
    "workload-",
    "finding-denied",
    "finding-disowned",
  ],
  "Rewrite or upgrade": ["kyverno-compare", "finding-version"],
  "See what the cluster does next": [""],
};
