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
              [dyn(object.spec.tags.sort()), dyn(object.spec.nums.sort()), dyn([true, false].sort()), dyn(object.spec.none.sort())]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {tags: [b, a, c, a], nums: [3, 1, 2], none: []}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": [["a", "a", "b", "c"], [1, 2, 3], [false, true], []], "spec": {"none": [], "nums": [3, 1, 2], "tags": ["b", "a", "c", "a"]}}
