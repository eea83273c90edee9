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
                {{ time_add('2024-02-28T23:30:00+05:30', '24h31m') }}
              r2: >-
                {{ time_utc('2024-01-01T00:00:00.9-08:00') }}
              r3: >-
                {{ time_truncate('2024-01-01T10:40:00+05:30', '1h') }}
              r4: >-
                {{ time_to_cron('2024-03-03T04:05:00-07:00') }}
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
      r1: "2024-03-01T00:01:00+05:30"
      r2: "2024-01-01T08:00:00Z"
      r3: "2024-01-01T10:30:00+05:30"
      r4: 5 4 3 3 0
