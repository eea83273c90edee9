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
      matchConditions:
      - {name: a, expression: object.data.missing == "x"}
      - {name: b, expression: 'false'}
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{metadata: Object.metadata{labels: {"team": "a"}}}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: unchanged
  reason: 'was skipped: in the condition `b`, `false` is false'
  object:
    apiVersion: v1
    data:
      a: '1'
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
