source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: StorageClass.storage.k8s.io "sample" is invalid: parameters: Forbidden: updates to parameters are forbidden.'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: ["storage.k8s.io"], apiVersions: ["*"], operations: [UPDATE], resources: [storageclasses]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/parameters", value: {"encrypted": "true"}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: sample}
    provisioner: example.com/disk
  request:
    operation: UPDATE
    defaults: true
expect:
  findings:
  - immutable
