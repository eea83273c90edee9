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
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{metadata: Object.metadata{labels: {"team": "a"}}}
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata: {name: one, namespace: default}
    spec:
      policyRefs:
      - {name: example, kind: MutatingPolicy}
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata: {name: two, namespace: default}
    spec:
      policyRefs:
      - {name: example, kind: MutatingPolicy}
      matchConditions:
      - {name: c, expression: object.data.missing == "x"}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: unchanged
  reason: 'was skipped: the exception `one` covers ConfigMap `settings`'
  object:
    apiVersion: v1
    data:
      a: '1'
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
