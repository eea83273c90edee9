/** An integer that a `number` cannot hold exactly is a `bigint`. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };

export type Operation = "CREATE" | "UPDATE" | "DELETE" | "CONNECT";

/** Policies, the resources to try them on, and the world around the request. Each text is YAML. */
export interface Scenario {
  title?: string;
  description?: string;
  /** Documents of any dialect, with their bindings and exceptions; or Terraform. */
  policies?: string;
  /** A second set of policies, run on the same inputs and compared with the first. */
  compare?: string;
  /** Each document, or item of a List, is one request. */
  resources?: string;
  /** Takes the place of `request.oldObject`. */
  oldObject?: string;
  /** What already exists: Namespaces, ConfigMaps, params, targets, CRDs. */
  cluster?: string;
  request?: Request | string;
  mocks?: Mocks | string;
}

export interface Request {
  operation?: Operation;
  /** For UPDATE, paired with the resources by position; by default the resource itself. */
  oldObject?: string;
  /** Written into a namespaced object that names none. */
  namespace?: string;
  subResource?: string;
  dryRun?: boolean;
  userInfo?: { username?: string; uid?: string; groups?: string[]; extra?: Record<string, string[]> };
  roles?: string[];
  clusterRoles?: string[];
  /** Apply the API server's defaulting before admission and after each mutation. */
  defaults?: boolean;
  /** Add what the default admission plugins put on a Pod before any policy sees it. */
  plugins?: boolean;
}

/** Answers for everything that a policy would fetch from outside. */
export interface Mocks {
  /** The time, in RFC 3339. */
  now?: string;
  /** Pinned Kyverno variables and context entries, by dotted name. */
  variables?: Record<string, Json>;
  http?: { method?: string; url?: string; status?: number; body?: Json }[];
  /** Registry data, by image reference. */
  images?: Record<string, Json>;
}
