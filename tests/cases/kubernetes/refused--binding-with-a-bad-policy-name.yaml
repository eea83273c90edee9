source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: MutatingAdmissionPolicyBinding.admissionregistration.k8s.io "example-binding" is invalid: spec.policyName: Invalid value: "Not Valid": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'')'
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
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/data/b", value: "2"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example-binding}
    spec: {policyName: Not Valid}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 22}
  reason: '`Not Valid` cannot be the name of a policy'
