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
                {{ trim('--a-b_-', '_-') }}
              r2: >-
                {{ trim_prefix('aab', 'a') }}
              r3: >-
                {{ truncate('añbc', `2.9`) }}
              r4: >-
                {{ length(truncate('abc', `-1`)) }}
              r5: >-
                {{ truncate('ab', `9`) }}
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
      r1: a-b
      r2: ab
      r3: añ
      r4: 0
      r5: ab
