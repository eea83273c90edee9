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
            spec: {text: 5, word: true, number: "6", ratio: 1.5}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: example}
    spec: {text: old, word: old, number: 1, ratio: old}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: example
      namespace: default
    spec:
      number: "6"
      ratio: "1.5"
      text: "5"
      word: "true"
