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
              [dyn(math.abs(-3)), dyn(math.abs(-0.5)), dyn(math.sign(-7)), dyn(math.sign(0.5)), dyn(math.sign(4u)), dyn(math.isNaN(math.sqrt(-1))), dyn(math.isInf(1.0 / 0.0)), dyn(math.isFinite(1.0))]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": [3, 0.5, -1, 1, 1, true, true, true], "spec": {"name": "web"}}
