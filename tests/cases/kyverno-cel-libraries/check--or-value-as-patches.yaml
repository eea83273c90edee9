source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [blobs]}]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            object.spec.?name.optMap(n, [JSONPatch{op: "add", path: "/result", value: n}]).orValue([])
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 11}
  reason: this expression must be of type `list(JSONPatch)`, but it is `dyn`
