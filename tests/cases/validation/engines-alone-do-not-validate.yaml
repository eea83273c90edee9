source: written for this project
truth: '`engineOnly` is defined so'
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
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata: {name: guard}
    spec:
      validationActions: [Deny]
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [configmaps]
      validations:
      - {expression: object.data.mode == "safe"}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: guard}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [configmaps]
      validations:
      - {expression: object.data.mode == "safe"}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: guard}
    spec:
      policyName: guard
      validationActions: [Deny]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
  setup: {engineOnly: true}
expect:
  outcome: unchanged
  noFindings: [denied, warned, audited, incomplete]
  reason: engines only
