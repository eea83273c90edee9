source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve split('a') at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: incorrect number of args"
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
            status:
              r1: >-
                {{ split('a') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`split(''a'')`: `split(string, string)` cannot take 1 arguments'
