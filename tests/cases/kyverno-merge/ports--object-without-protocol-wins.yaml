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
            spec:
              containers:
              - {name: a, ports: [{containerPort: 80, protocol: TCP, name: http}]}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one, ports: [{containerPort: 80}]}
expect:
  outcome: unchanged
  reason: 'changed nothing: `spec.containers[a].ports[http].containerPort` is already `80`'
