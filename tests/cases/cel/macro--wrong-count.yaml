source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: |-
  422: MutatingAdmissionPolicy.admissionregistration.k8s.io "example" is invalid: spec.mutations[0].jsonPatch.expression: Invalid value: "[JSONPatch{op: \"add\", path: \"/result\", value:\n  [1].all(x)\n}]": compilation failed: ERROR: <input>:2:10: undeclared reference to 'all' (in container '')
   |   [1].all(x)
   | .........^
  ERROR: <input>:2:11: undeclared reference to 'x' (in container '')
   |   [1].all(x)
   | ..........^
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [blobs]}]
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/result", value:
              [1].all(x)
            }]
    ---
    {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: example}, spec: {policyName: example}}
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: blobs.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Blob, plural: blobs}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
expect:
  invalid: true
  diagnostic: {code: invalid, line: 13}
  reason: '`all` is written `items.all(x, condition)` or `items.all(key, value, condition)`'
