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
            status:
              r1: >-
                {{ time_diff('2024-01-02T00:00:00Z', '2024-01-01T00:00:00.5Z') }}
              r2: >-
                {{ time_before('2024-01-01T01:00:00+02:00', '2024-01-01T00:00:00Z') }}
              r3: >-
                {{ time_after('2024-01-01T00:00:00Z', '2024-01-01T00:00:00Z') }}
              r4: >-
                {{ time_between('2024-01-01T00:00:00Z', '2024-01-01T00:00:00Z', '2025-01-01T00:00:00Z') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      size: 1
    status:
      r1: -23h59m59.5s
      r2: true
      r3: false
      r4: false
