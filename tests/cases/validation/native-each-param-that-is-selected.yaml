source: written for this project
truth: read from the source of Kubernetes 1.34
scenario:
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: a, namespace: lab}
    data: {mode: fast}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: b, namespace: lab}
    data: {mode: safe}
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
      paramKind: {apiVersion: v1, kind: ConfigMap}
      validations:
      - {expression: object.data.mode == params.data.mode, messageExpression: '"differs from " + params.kind + " " +
          params.metadata.name'}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: guard}
    spec:
      policyName: guard
      validationActions: [Deny]
      paramRef:
        namespace: lab
        selector: {}
        parameterNotFoundAction: Deny
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  findings: [denied]
  noFindings: [incomplete]
  reason: differs from ConfigMap b
