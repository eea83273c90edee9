source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [Pod]}}]}
        mutate:
          patchStrategicMerge:
            spec: {ephemeralContainers: [{name: e, ports: [{containerPort: 81}], env: [{name: B, value: b}]}]}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one}
      ephemeralContainers: [{name: e, image: one, ports: [{containerPort: 80}], env: [{name: A, value: a}]}]
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: example
      namespace: default
    spec:
      containers:
      - image: one
        name: a
      ephemeralContainers:
      - env:
        - name: B
          value: b
        - name: A
          value: a
        image: one
        name: e
        ports:
        - containerPort: 81
