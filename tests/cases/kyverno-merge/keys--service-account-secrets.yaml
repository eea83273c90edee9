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
        match: {any: [{resources: {kinds: [ServiceAccount]}}]}
        mutate:
          patchStrategicMerge:
            secrets: [{name: new}]
            imagePullSecrets: [{name: new}]
  resources: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: example}
    secrets: [{name: old}]
    imagePullSecrets: [{name: old}]
expect:
  outcome: mutated
  object:
    apiVersion: v1
    imagePullSecrets:
    - name: new
    kind: ServiceAccount
    metadata:
      name: example
      namespace: default
    secrets:
    - name: new
    - name: old
