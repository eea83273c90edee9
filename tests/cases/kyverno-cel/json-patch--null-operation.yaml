source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
note: 'failed to evaluate policy: type mismatch: JSONPatchType.expression should evaluate to array of JSONPatch: type conversion error from ''null_type'' to ''*mutation.JSONPatchVal'''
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
            [false ? JSONPatch{op: "add", path: "/data/b", value: "2"} : null]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: failed
  reason: the expression must give a list of JSONPatch, and gives `[null]`
