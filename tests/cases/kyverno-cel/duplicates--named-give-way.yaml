source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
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
            Object{spec: Object.spec{containers: [Object.spec.containers{name: "app", env: [Object.spec.containers.env{name: "A"}, Object.spec.containers.env{name: "C"}]}]}}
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
        env:
        - {name: A, value: '1'}
        - {name: B, value: '2'}
        - {name: A, value: '3'}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        app: web
      name: web
      namespace: default
    spec:
      containers:
      - env:
        - name: A
        - name: B
          value: '2'
        - name: C
        image: nginx:1.27
        name: app
