source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve time_add('2024-01-01T00:00:00Z', '1d') at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: time: unknown unit \"d\" in duration \"1d\""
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
                {{ time_add('2024-01-01T00:00:00Z', '1d') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`1d` is not a duration, such as `1h30m` (units: ns, us, ms, s, m, h)'
