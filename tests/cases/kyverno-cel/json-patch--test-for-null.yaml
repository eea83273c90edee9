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
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [configmaps]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "test", path: "/data/b", value: null}, JSONPatch{op: "add", path: "/data/b", value: "2"}]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: unchanged
  reason: 'was skipped: `test /data/b`: a test for null always fails, which drops the whole patch'
  object:
    apiVersion: v1
    data:
      a: '1'
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
