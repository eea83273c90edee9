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
            spec: {a: "yes", b: "2024-01-01", c: "0644", d: "1e3", e: "null"}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: example}
    spec: {a: 1, b: null, c: true, kept: "on"}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: example
      namespace: default
    spec:
      a: "yes"
      b: "2024-01-01"
      c: "0644"
      d: "1e3"
      e: "null"
      kept: "on"
