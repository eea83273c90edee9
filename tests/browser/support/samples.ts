// Small inputs that several specs share.

export function pod(name: string, namespace = "shop", labels = "{app: web}"): string {
  return `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
  namespace: ${namespace}
  labels: ${labels}
spec:
  containers:
  - name: web
    image: nginx:1.27
  - name: cache
    image: redis:7.4
`;
}

/** A ClusterPolicy with one rule, `add-team`, for the Pods that `match` describes. */
export function addTeam({ team = "payments", match = "kinds: [Pod]", rule = "" } = {}): string {
  return `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: teams
spec:
  background: false
  rules:
  - name: add-team
    match: {any: [{resources: {${match}}}]}
    ${rule}
    mutate:
      patchStrategicMerge:
        metadata:
          labels:
            +(team): ${team}
`;
}

export function celPolicy(expression: string, apiVersion = "policies.kyverno.io/v1", kind = "MutatingPolicy"): string {
  return `apiVersion: ${apiVersion}
kind: ${kind}
metadata:
  name: by-cel
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: |
        ${expression}
`;
}

export function setLabel(value: string): string {
  return `[JSONPatch{op: "add", path: "/metadata/labels/team", value: ${value}}]`;
}

export function assign(parameters = "{assign: {value: batch}}"): string {
  return `apiVersion: mutations.gatekeeper.sh/v1
kind: Assign
metadata:
  name: scheduler
spec:
  applyTo:
  - {groups: [""], versions: [v1], kinds: [Pod], operations: [CREATE]}
  location: spec.schedulerName
  parameters: ${parameters}
`;
}
