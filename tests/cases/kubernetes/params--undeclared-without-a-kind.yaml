source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: |-
  422: MutatingAdmissionPolicy.admissionregistration.k8s.io "example" is invalid: spec.mutations[0].jsonPatch.expression: Invalid value: "[JSONPatch{op: \"add\", path: \"/data/b\", value: string(params == null)}]": compilation failed: ERROR: <input>:1:54: undeclared reference to 'params' (in container '')
   | [JSONPatch{op: "add", path: "/data/b", value: string(params == null)}]
   | .....................................................^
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
            [JSONPatch{op: "add", path: "/data/b", value: string(params == null)}]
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
  diagnostic: {code: invalid, line: 17}
  reason: '`params` is not declared: the policy has no `paramKind`'
