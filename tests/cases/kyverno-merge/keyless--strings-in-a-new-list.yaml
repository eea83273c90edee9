source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: |
  failed to patch resource: wrong node kind: expected MappingNode but got ScalarNode: node contents:
  "registry"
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
            spec: {imagePullSecrets: [registry]}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one}
expect:
  outcome: failed
  reason: '`/spec/imagePullSecrets` holds only maps, and meets a string'
