source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Pod "sample" is invalid: spec.initContainers[0].readinessProbe: Forbidden: may not be set for init containers without restartPolicy=Always'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [CREATE], resources: [pods]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/initContainers/0/readinessProbe", value: Object.probe{tcpSocket: Object.probe.tcpSocket{port: 80}}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      initContainers:
      - {name: init, image: 'busybox:1'}
  request:
    defaults: true
expect:
  findings:
  - schema
