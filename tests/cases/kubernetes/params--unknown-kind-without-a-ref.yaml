source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '403: policy "example" denied request: failed to configure policy: failed to find resource referenced by paramKind: ''nowhere.example.com/v1, Kind=Nothing'''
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
      paramKind: {apiVersion: nowhere.example.com/v1, kind: Nothing}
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
  outcome: failed
  reason: '`paramKind` names Nothing in `nowhere.example.com/v1`, and the cluster has no such kind'
