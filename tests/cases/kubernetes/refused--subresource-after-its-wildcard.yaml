source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: MutatingAdmissionPolicy.admissionregistration.k8s.io "example" is invalid: spec.matchConstraints.resourceRules[0].resources[1]: Invalid value: "pods/status": if ''pods/*'' is present, must not specify pods/status'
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
          resources: [pods/*, pods/status]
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
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 10}
  reason: '`pods/*` covers `pods/status`, so they cannot both be listed'
