source: written for this project
truth: read from Kyverno 1.19's source
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: ImageValidatingPolicy
    metadata: {name: signed}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [pods]
      attestors:
      - name: ci
        cosign:
          key: {data: k}
      validations:
      - {expression: 'images.containers.all(i, verifyImageSignatures(i, [attestors.ci]) > 0)'}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  outcome: unchanged
  noFindings: [denied, warned, audited, incomplete]
  reason: configmaps
