source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Secret "sample" is invalid: data[tls.key]: Required value'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [CREATE], resources: [secrets]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/type", value: "kubernetes.io/tls"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Secret
    metadata: {name: sample}
    stringData: {tls.crt: a}
  request:
    defaults: true
expect:
  findings:
  - schema
