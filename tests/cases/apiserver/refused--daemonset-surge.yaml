source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: DaemonSet.apps "sample" is invalid: spec.updateStrategy.rollingUpdate.maxSurge: Invalid value: 1: may not be set when maxUnavailable is non-zero'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: ["apps"], apiVersions: ["*"], operations: [CREATE], resources: [daemonsets]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/updateStrategy/rollingUpdate/maxSurge", value: 1}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: sample}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'nginx:1.27'}
  request:
    defaults: true
expect:
  findings:
  - schema
