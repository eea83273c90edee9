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
              [string(time.truncate(timestamp("2026-03-01T13:14:15Z"), duration("1h"))), string(time.truncate(timestamp("2026-03-01T13:14:15+05:30"), duration("24h"))), string(time.truncate(timestamp("2026-03-01T13:14:15Z"), duration("-1h")))]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": ["2026-03-01T13:00:00Z", "2026-03-01T05:30:00+05:30", "2026-03-01T13:14:15Z"], "spec": {"name": "web"}}
