source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: namespaces "fresh" is forbidden: ValidatingAdmissionPolicy ''guard'' with binding ''guard'' denied request: sees Active kubernetes'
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
          operations: [CREATE]
          resources: [namespaces]
        objectSelector:
          matchLabels: {use: x}
      validations:
      - {expression: 'false', messageExpression: '"sees " + [string(object.status.phase), string(object.spec.finalizers[0])].join("
          ")'}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: guard}
    spec:
      policyName: guard
      validationActions: [Deny]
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
  findings:
  - denied
  reason: 'ValidatingAdmissionPolicy ''guard'' with binding ''guard'' denied request: sees Active kubernetes'
