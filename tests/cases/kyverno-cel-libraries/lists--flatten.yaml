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
              [object.spec.nested.deep.list.flatten(), [dyn(1), dyn([dyn(2), dyn([3])])].flatten(2), object.spec.nums.flatten(), object.spec.nested.deep.list.flatten(0)].map(l, size(l))
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {nums: [3, 1, 2], nested: {deep: {list: [[1, 2], [3]]}}}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": [3, 3, 3, 2], "spec": {"nested": {"deep": {"list": [[1, 2], [3]]}}, "nums": [3, 1, 2]}}
