source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
note: 'failed to evaluate policy: error applying patch: invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: .spec.containers[0].args'
scenario:
  setup: {engineOnly: true}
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
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{spec: Object.spec{containers: [Object.spec.containers{name: "app", args: ["c"]}]}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: nginx:1.27
        args: [a, b]
      nodeSelector: {zone: a}
expect:
  outcome: failed
  reason: '`spec.containers[0].args` is an atomic list, which an apply configuration may not mention'
