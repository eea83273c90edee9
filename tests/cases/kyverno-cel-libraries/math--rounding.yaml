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
              [math.ceil(-1.5), math.floor(-1.5), math.round(-2.5), math.trunc(-1.9), math.round(3.14159, 2), math.round(1250.0, -2), math.sqrt(16)]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": [-1, -2, -3, -1, 3.14, 1300, 4], "spec": {"name": "web"}}
