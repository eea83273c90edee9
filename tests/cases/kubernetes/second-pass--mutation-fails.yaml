source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '403: policy ''example'' with binding ''example-binding'' denied request: JSON Patch: error in remove for path: ''/data/a'': Unable to remove nonexistent key: a: missing value'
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
      reinvocationPolicy: IfNeeded
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "remove", path: "/data/a"}, JSONPatch{op: "add", path: "/data/b", value: "2"}]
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
  reason: '`remove /data/a`: `/data/a` does not exist (in the API server''s second round, on the mutated object)'
