source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "failed to patch resource: unknown patch strategy 'remove'"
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
            spec: {nodeSelector: {$patch: remove}}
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
  reason: '`$patch` at `/spec/nodeSelector` is "remove", not `merge`, `replace` or `delete`'
