source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '403: policy ''example'' with binding ''example-binding'' denied request: JSONPath valueExpression evaluated to a type that could not marshal to JSON: type conversion error from ''Quantity'' to ''*structpb.Value'''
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
            [JSONPatch{op: "add", path: "/spec/new", value: quantity("1Gi")}]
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
  outcome: failed
  reason: a value of type `kubernetes.Quantity` cannot be written as JSON
