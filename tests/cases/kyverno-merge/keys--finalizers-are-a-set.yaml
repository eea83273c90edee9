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
            metadata: {finalizers: [example.com/c, example.com/b]}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example, finalizers: [example.com/a, example.com/b, example.com/a]}
    spec:
      containers:
      - {name: a, image: one}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      finalizers:
      - example.com/c
      - example.com/b
      - example.com/a
      name: example
      namespace: default
    spec:
      containers:
      - image: one
        name: a
