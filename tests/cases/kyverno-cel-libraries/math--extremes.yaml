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
              [dyn(math.least(3, 1.5)), dyn(math.greatest(1, 2, 3)), dyn(math.least(object.spec.nums)), dyn(math.greatest(2u)), dyn(math.greatest([1.5, 0.5])), dyn(math.least(int(object.spec.count), object.spec.ratio))]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {count: 3, ratio: 0.5, nums: [3, 1, 2]}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": [1.5, 3, 1, 2, 1.5, 0.5], "spec": {"count": 3, "nums": [3, 1, 2], "ratio": 0.5}}
