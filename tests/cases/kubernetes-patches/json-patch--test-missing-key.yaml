source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: example
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - free.example.com
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - blobs
      failurePolicy: Fail
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [
              JSONPatch{op: "test", path: "/spec/absent", value: "x"},
              JSONPatch{op: "add", path: "/spec/ok", value: true}
            ]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: example-binding
    spec:
      policyName: example
  resources: |
    apiVersion: free.example.com/v1
    kind: Blob
    metadata:
      name: sample
      namespace: default
    spec:
      list:
      - a
      - b
      - c
      map:
        x: 1
        'y':
          z: true
      text: hi
      nothing: null
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: blobs.free.example.com
    spec:
      group: free.example.com
      scope: Namespaced
      names:
        kind: Blob
        plural: blobs
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-preserve-unknown-fields: true
expect:
  outcome: unchanged
  reason: 'was skipped: `test /spec/absent`: expected `"x"`, and found nothing, which drops the whole patch'
  object:
    apiVersion: free.example.com/v1
    kind: Blob
    metadata:
      name: sample
      namespace: default
    spec:
      list:
      - a
      - b
      - c
      map:
        x: 1
        'y':
          z: true
      nothing: null
      text: hi
