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
                {{ add('1h', '30m0s') }}
              r2: >-
                {{ subtract('1s', '1500ms') }}
              r3: >-
                {{ multiply('1h', `0.25`) }}
              r4: >-
                {{ divide('1h', '1s') }}
              r5: >-
                {{ divide('1s', `3`) }}
              r6: >-
                {{ modulo('1h', '7s') }}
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
      r1: 1h30m0s
      r2: -500ms
      r3: 15m0s
      r4: 3600
      r5: 333.333333ms
      r6: 2s
