source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: ResourceQuota "sample" is invalid: spec.hard[pods]: Invalid value: "500m": must be an integer'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [resourcequotas]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/hard", value: {"pods": "500m"}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: sample, namespace: default}
    spec:
      hard: {pods: '1'}
  request:
    defaults: true
expect:
  findings:
  - schema
