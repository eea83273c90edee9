source: written for this project
truth: kube-apiserver v1.34.3 answers so in the recorded cases of tests/cases/kubernetes, kubernetes-patches and cel
scenario:
  setup: {kubernetes: '1.34', engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      failurePolicy: Fail
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/containers/0/args", value: ["b", "a"].sort()}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 17}
  reason: it needs 1.35
