source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve time_utc('2023-02-29T00:00:00Z') at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: parsing time \"2023-02-29T00:00:00Z\": day out of range"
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
                {{ time_utc('2023-02-29T00:00:00Z') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`2023-02-29T00:00:00Z` is not an RFC 3339 time, such as `2026-01-31T09:00:00Z`'
