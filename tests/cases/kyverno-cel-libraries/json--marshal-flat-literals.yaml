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
              [json.marshal({"b": 1, "a": 2}), json.marshal(["<", "é"]), json.marshal([]), json.marshal({})]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": ["{\"a\":2,\"b\":1}", "[\"\\u003c\",\"é\"]", "[]", "{}"], "spec": {"name": "web"}}
