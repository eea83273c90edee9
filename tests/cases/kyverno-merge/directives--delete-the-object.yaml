source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "failed to patch resource: filter cannot create or delete objects"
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
            $patch: delete
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one}
expect:
  outcome: failed
  reason: a patch cannot delete the whole object
