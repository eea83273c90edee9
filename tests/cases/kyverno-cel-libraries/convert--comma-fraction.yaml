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
            [JSONPatch{op: "add", path: "/result", value:
              string(timestamp(object.spec.empty + "2026-01-01T00:00:00,5Z"))
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {empty: ''}
expect:
  outcome: failed
  reason: '`timestamp()` cannot convert `"2026-01-01T00:00:00,5Z"`'
