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
                {{ multiply('1Gi', `1.5`) }}
              r2: >-
                {{ multiply(`0.1`, '1Gi') }}
              r3: >-
                {{ divide('1', `2`) }}
              r4: >-
                {{ divide('1000m', `3`) }}
              r5: >-
                {{ divide('1.5Gi', `7`) }}
              r6: >-
                {{ divide('1Gi', '256Mi') }}
              r7: >-
                {{ modulo('10Mi', '3Mi') }}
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
      r1: 1536Mi
      r2: 107374182400m
      r3: "0"
      r4: 333m
      r5: 230087533714285714n
      r6: 4
      r7: 1Mi
