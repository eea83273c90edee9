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
              json.encode({"b": dyn([dyn(1), dyn(2.5), dyn(null)]), "a": dyn({"x": "<"}), "c": dyn(9007199254740993), "d": dyn(duration("1m"))})
            }]
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
expect:
  outcome: failed
  reason: '`json.encode` is priced above the cost limit, so Kyverno always cancels it'
