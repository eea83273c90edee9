source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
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
          resources: [namespaces]
      paramKind: {apiVersion: v1, kind: ConfigMap}
      validations:
      - {expression: 'true'}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: guard}
    spec:
      policyName: guard
      validationActions: [Deny]
      paramRef: {name: wanted, parameterNotFoundAction: Allow}
      matchResources:
        objectSelector:
          matchLabels: {use: x}
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: fresh
      labels: {use: x}
  request:
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: unchanged
  object:
    kind: Namespace
    apiVersion: v1
    metadata:
      name: fresh
      labels:
        kubernetes.io/metadata.name: fresh
        use: x
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
