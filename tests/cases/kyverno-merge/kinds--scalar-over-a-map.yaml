source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: |
  failed to patch resource: wrong node kind: expected MappingNode but got ScalarNode: node contents:
  "linux"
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
            spec: {nodeSelector: linux}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one}
      nodeSelector: {a: b}
expect:
  outcome: failed
  reason: '`/spec/nodeSelector` is a map in the object, and a string in the patch'
