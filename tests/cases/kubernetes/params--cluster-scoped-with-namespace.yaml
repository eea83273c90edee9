source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '403: policy ''example'' with binding ''example-binding'' denied request: failed to configure binding: paramRef.namespace must not be provided for a cluster-scoped `paramKind`'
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
      paramKind: {apiVersion: v1, kind: Namespace}
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/data/b", value: "2"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example-binding}
    spec:
      policyName: example
      paramRef: {name: default, namespace: default, parameterNotFoundAction: Deny}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: failed
  reason: '`paramRef` cannot have a `namespace`, because a Namespace is in none'
