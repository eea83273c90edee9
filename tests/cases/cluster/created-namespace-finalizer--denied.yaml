source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: namespaces "shop" is forbidden: ValidatingAdmissionPolicy ''check'' with binding ''check'' denied request: failed expression: object.spec.finalizers != [''example.com/keep'', ''kubernetes'']'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [""]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [namespaces]
        objectSelector:
          matchLabels:
            checked: "yes"
      validations:
      - expression: >-
          object.spec.finalizers != ['example.com/keep', 'kubernetes']
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check
    spec:
      policyName: check
      validationActions: [Deny]
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        checked: "yes"
    spec:
      finalizers: [example.com/keep]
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
  reason: finalizers
