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
              [regex.extract("a12", "[0-9]+").orValue("-"), regex.extract("a12", "a([0-9])").orValue("-"), regex.extract("a", "a(b*)").orValue("-"), regex.extract("a", "x").orValue("-"), regex.extract("a", "x*").orValue("-")]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": ["12", "1", "-", "-", ""], "spec": {"name": "web"}}
