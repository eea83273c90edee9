source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: |
  failed to patch resource: wrong node kind: expected SequenceNode but got MappingNode: node contents:
  {"key": "k"}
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
            spec: {tolerations: {key: k}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one}
      tolerations: [{key: old, operator: Exists}]
expect:
  outcome: failed
  reason: '`/spec/tolerations` is a list in the object, and a map in the patch'
