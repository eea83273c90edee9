source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [loose.example.com]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [notes]
      failurePolicy: Fail
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/new", value: Object.x{a: [Object.wrong{k: 1}] + [Object.wrong{k: 2}]}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example-binding}
    spec: {policyName: example}
  resources: |
    apiVersion: loose.example.com/v1
    kind: Note
    metadata: {name: memo, namespace: default}
    spec:
      list: [a, b]
      map: {x: 1}
      text: hi
      big: 9007199254740993
      holes: [null, a]
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: notes.loose.example.com}
    spec:
      group: loose.example.com
      scope: Namespaced
      names: {kind: Note, plural: notes}
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
expect:
  outcome: mutated
  object:
    apiVersion: loose.example.com/v1
    kind: Note
    metadata:
      name: memo
      namespace: default
    spec:
      big: 9007199254740993
      holes:
      - null
      - a
      list:
      - a
      - b
      map:
        x: 1
      new:
        a:
        - k: 1
        - k: 2
      text: hi
