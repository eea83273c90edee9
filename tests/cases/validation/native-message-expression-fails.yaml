source: written for this project
truth: read from the source of Kubernetes 1.34
scenario:
  policies: |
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
      - {expression: object.data.mode == "safe", message: plain words, messageExpression: string(object.data.absent)}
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
expect:
  findings: [denied, hint]
  noFindings: [incomplete]
  reason: plain words
