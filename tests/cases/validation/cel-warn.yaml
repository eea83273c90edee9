source: written for this project
truth: read from Kyverno 1.19's source
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata: {name: guard}
    spec:
      validationActions: [Warn]
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [configmaps]
      validations:
      - {expression: object.data.mode == "safe"}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  outcome: unchanged
  findings: [warned]
  noFindings: [denied, audited, incomplete]
  reason: warning
