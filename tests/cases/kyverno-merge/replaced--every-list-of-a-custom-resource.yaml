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
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            metadata: {finalizers: [example.com/new]}
            spec:
              containers:
              - {name: b, image: two}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: example, finalizers: [example.com/old]}
    spec:
      containers:
      - {name: a, image: one}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      finalizers:
      - example.com/new
      name: example
      namespace: default
    spec:
      containers:
      - image: two
        name: b
