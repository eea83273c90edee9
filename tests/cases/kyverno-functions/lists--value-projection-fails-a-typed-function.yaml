source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve request.object.spec.labels.*.length(@) at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: Invalid type for: <nil>, expected: []jmespath.JpType{\"string\", \"array\", \"object\"}"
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
                {{ request.object.spec.labels.*.length(@) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
expect:
  outcome: failed
  reason: '`request.object.spec.labels.*.length(@)`: `length(string|array|object)` cannot take null as argument 1'
