source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: PriorityClass.scheduling.k8s.io "sample" is invalid: value: Forbidden: may not be changed in an update.'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: ["scheduling.k8s.io"], apiVersions: ["*"], operations: [UPDATE], resources: [priorityclasses]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/value", value: 6}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: sample}
    value: 5
  request:
    operation: UPDATE
    defaults: true
expect:
  findings:
  - immutable
