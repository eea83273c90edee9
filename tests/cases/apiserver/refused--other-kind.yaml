source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '500: Internal error occurred: failed to convert object: converting (v1.Secret) to (core.ConfigMap): unknown conversion'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [CREATE], resources: [configmaps]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/kind", value: "Secret"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: sample}
  request:
    defaults: true
expect:
  findings:
  - schema
