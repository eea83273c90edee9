source: written for this project
truth: Kyverno 1.19 has its own copy of the patcher; model-derived from its go.mod and source
scenario:
  setup: {kubernetes: '1.37', engineOnly: true}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: example}
    spec:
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
            [JSONPatch{op: "add", path: "/spec/imagePullSecrets", value: [Object.spec.imagePullSecrets{name: "login"}]}]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  outcome: failed
  reason: panics
  findings: [upstream-bug]
