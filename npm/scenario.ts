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
  setup?: Setup | string;
}

/** The cluster that the request is sent to. By default it is a stock one. */
export interface Setup {
  /** The release of Kubernetes, such as "1.34". */
  kubernetes?: string;
  /** By default, as its Helm chart installs it. */
  kyverno?: {
    /** PolicyExceptions count, in every namespace. */
    exceptions?: boolean;
    /** With `chart`, Kyverno may do what the chart's roles and the roles in `cluster` allow. */
    permissions?: "chart" | "all";
  };
  /** The engines with no installation around them, as `kyverno test` and `gator` run them. */
  engineOnly?: boolean;
}

/** `hidden` lets the policies see what the API server adds, and leaves it out of the result. */
export type ServerChanges = boolean | "hidden";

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
  /** The API server's defaulting, before admission and after each mutation. By default `hidden`. */
  defaults?: ServerChanges;
  /** What the default admission plugins add before any policy runs. By default `hidden`. */
  plugins?: ServerChanges;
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
