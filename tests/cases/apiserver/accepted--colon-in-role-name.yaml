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
        - {apiGroups: ["rbac.authorization.k8s.io"], apiVersions: ["*"], operations: [CREATE], resources: [roles]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/metadata/name", value: "team:Reader"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {name: sample}
    rules:
    - apiGroups: ['']
      resources: [pods]
      verbs: [get]
  request:
    defaults: true
expect:
  outcome: mutated
  object:
    kind: Role
    apiVersion: rbac.authorization.k8s.io/v1
    metadata:
      name: team:Reader
      namespace: default
    rules:
    - verbs:
      - get
      apiGroups:
      - ''
      resources:
      - pods
  noFindings:
  - schema
