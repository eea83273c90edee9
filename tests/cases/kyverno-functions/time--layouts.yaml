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
                {{ time_parse('Mon Jan _2 15:04:05 MST 2006', 'Tue Mar  5 07:08:09 EST 2024') }}
              r2: >-
                {{ time_parse('02/01/06 3:04pm -0700', '31/12/69 12:05am +0100') }}
              r3: >-
                {{ time_parse('2006-002', '2024-060') }}
              r4: >-
                {{ time_parse('1702691171', '86400') }}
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
      r1: "2024-03-05T07:08:09Z"
      r2: "1969-12-31T00:05:00+01:00"
      r3: "2024-02-29T00:00:00Z"
      r4: "1970-01-02T00:00:00Z"
