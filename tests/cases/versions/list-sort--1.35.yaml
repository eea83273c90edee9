source: written for this project
truth: recorded from the admission policy dispatcher of k8s.io/apiserver 0.35.12, run outside a server
scenario:
  setup: {kubernetes: '1.35', engineOnly: true}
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
  outcome: mutated
  compare: tidy
  object:
    kind: Pod
    apiVersion: v1
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - name: app
        image: nginx:1.27
        args: [a, b]
