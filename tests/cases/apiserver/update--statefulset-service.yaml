source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: StatefulSet.apps "sample" is invalid: spec: Forbidden: updates to statefulset spec for fields other than ''replicas'', ''ordinals'', ''template'', ''updateStrategy'', ''revisionHistoryLimit'', ''persistentVolumeClaimRetentionPolicy'' and ''minReadySeconds'' are forbidden'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: ["apps"], apiVersions: ["*"], operations: [UPDATE], resources: [statefulsets]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/serviceName", value: "web"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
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
    operation: UPDATE
    defaults: true
expect:
  findings:
  - immutable
