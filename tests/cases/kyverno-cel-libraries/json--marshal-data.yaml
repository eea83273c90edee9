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
              [json.marshal(object.spec.items), json.marshal(object.spec.nested), json.marshal(object.spec.name), json.marshal(object.spec.ratio), json.marshal(object.spec.enabled), json.marshal(b"hi"), json.marshal(9007199254740993)]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web, ratio: 0.5, enabled: true, items: [{name: first, port: 80}, {name: second}], nested: {deep: {list: [[1, 2], [3]]}}}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": ["[{\"name\":\"first\",\"port\":80},{\"name\":\"second\"}]", "{\"deep\":{\"list\":[[1,2],[3]]}}", "\"web\"", "0.5", "true", "\"aGk=\"", "9007199254740993"], "spec": {"enabled": true, "items": [{"name": "first", "port": 80}, {"name": "second"}], "name": "web", "nested": {"deep": {"list": [[1, 2], [3]]}}, "ratio": 0.5}}
