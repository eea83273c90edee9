source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: |-
  403: policy 'example' with binding 'example' denied request: expression '[JSONPatch{op: "add", path: "/result", value:
    object.spec.hundred.all(a, object.spec.hundred.all(b, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20].all(c, has(object.spec.name))))
  }]
  ' resulted in error: operation cancelled: actual cost limit exceeded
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
              object.spec.hundred.all(a, object.spec.hundred.all(b, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20].all(c, has(object.spec.name))))
            }]
    ---
    {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: example}, spec: {policyName: example}}
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web, hundred: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99]}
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
  outcome: failed
  reason: the expression passed the cost limit of 1,000,000, at which a cluster cancels it
