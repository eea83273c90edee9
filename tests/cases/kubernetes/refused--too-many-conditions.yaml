source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: MutatingAdmissionPolicy.admissionregistration.k8s.io "example" is invalid: spec.matchConditions: Too many: 65: must have at most 64 items'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [configmaps]
      failurePolicy: Fail
      reinvocationPolicy: Never
      matchConditions:
      - {name: c0, expression: 'true'}
      - {name: c1, expression: 'true'}
      - {name: c2, expression: 'true'}
      - {name: c3, expression: 'true'}
      - {name: c4, expression: 'true'}
      - {name: c5, expression: 'true'}
      - {name: c6, expression: 'true'}
      - {name: c7, expression: 'true'}
      - {name: c8, expression: 'true'}
      - {name: c9, expression: 'true'}
      - {name: c10, expression: 'true'}
      - {name: c11, expression: 'true'}
      - {name: c12, expression: 'true'}
      - {name: c13, expression: 'true'}
      - {name: c14, expression: 'true'}
      - {name: c15, expression: 'true'}
      - {name: c16, expression: 'true'}
      - {name: c17, expression: 'true'}
      - {name: c18, expression: 'true'}
      - {name: c19, expression: 'true'}
      - {name: c20, expression: 'true'}
      - {name: c21, expression: 'true'}
      - {name: c22, expression: 'true'}
      - {name: c23, expression: 'true'}
      - {name: c24, expression: 'true'}
      - {name: c25, expression: 'true'}
      - {name: c26, expression: 'true'}
      - {name: c27, expression: 'true'}
      - {name: c28, expression: 'true'}
      - {name: c29, expression: 'true'}
      - {name: c30, expression: 'true'}
      - {name: c31, expression: 'true'}
      - {name: c32, expression: 'true'}
      - {name: c33, expression: 'true'}
      - {name: c34, expression: 'true'}
      - {name: c35, expression: 'true'}
      - {name: c36, expression: 'true'}
      - {name: c37, expression: 'true'}
      - {name: c38, expression: 'true'}
      - {name: c39, expression: 'true'}
      - {name: c40, expression: 'true'}
      - {name: c41, expression: 'true'}
      - {name: c42, expression: 'true'}
      - {name: c43, expression: 'true'}
      - {name: c44, expression: 'true'}
      - {name: c45, expression: 'true'}
      - {name: c46, expression: 'true'}
      - {name: c47, expression: 'true'}
      - {name: c48, expression: 'true'}
      - {name: c49, expression: 'true'}
      - {name: c50, expression: 'true'}
      - {name: c51, expression: 'true'}
      - {name: c52, expression: 'true'}
      - {name: c53, expression: 'true'}
      - {name: c54, expression: 'true'}
      - {name: c55, expression: 'true'}
      - {name: c56, expression: 'true'}
      - {name: c57, expression: 'true'}
      - {name: c58, expression: 'true'}
      - {name: c59, expression: 'true'}
      - {name: c60, expression: 'true'}
      - {name: c61, expression: 'true'}
      - {name: c62, expression: 'true'}
      - {name: c63, expression: 'true'}
      - {name: c64, expression: 'true'}
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/data/b", value: "2"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example-binding}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 13}
  reason: there may be at most 64 match conditions
