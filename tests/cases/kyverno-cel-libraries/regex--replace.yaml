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
              [regex.replace("a1b22", "[0-9]+", "#"), regex.replace("a1b22", "([a-z])([0-9]+)", r"\2\1", 1), regex.replace("ab", "(a)", r"$1\\\0"), regex.replace("ab", "", "-"), regex.replace("ab", "(", "", 0), regex.replace("ab", "x", r"\9")]
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: mutated
  object: {"apiVersion": "example.com/v1", "kind": "Blob", "metadata": {"name": "sample", "namespace": "default"}, "result": ["a#b#", "1ab22", "$1\\ab", "-a-b-", "ab", "ab"], "spec": {"name": "web"}}
