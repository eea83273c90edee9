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
      allowedValues: [x]
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata: {name: two, namespace: default}
    spec:
      policyRefs:
      - {name: example, kind: MutatingPolicy}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: unchanged
  reason: 'was skipped: the exception `two` covers ConfigMap `settings`'
  object:
    apiVersion: v1
    data:
      a: '1'
    kind: ConfigMap
    metadata:
      name: settings
      namespace: default
