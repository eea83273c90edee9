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
                {{ pattern_match('a*c?', 'abbcé') }}
              r2: >-
                {{ pattern_match('*', '') }}
              r3: >-
                {{ pattern_match('?', '') }}
              r4: >-
                {{ pattern_match('1*', `15`) }}
              r5: >-
                {{ pattern_match('a*a', 'a') }}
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
      r1: true
      r2: true
      r3: false
      r4: true
      r5: false
