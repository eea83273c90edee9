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
          failureAction: Enforce
          message: The mode must be safe.
          pattern:
            data: {mode: safe}
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: spare, namespace: shop}
    spec:
      exceptions:
      - policyName: guard
        ruleNames: [check]
      match:
        any:
        - resources:
            kinds: [ConfigMap]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  findings: [denied]
  noFindings: [incomplete]
  reason: The mode must be safe
