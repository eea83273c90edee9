source: written for this project
truth: read from Kyverno 1.19's source
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: guard}
    spec:
      background: false
      rules:
      - name: check
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        validate:
          failureAction: Audit
          message: The mode must be safe.
          pattern:
            data: {mode: safe}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  outcome: unchanged
  findings: [audited]
  noFindings: [denied, warned, incomplete]
  reason: only audits
