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
                {{ sum(['anything']) }}
              r2: >-
                {{ sum(request.object.spec.numbers) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      numbers: [3, 1, 2.5]
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      numbers:
      - 3
      - 1
      - 2.5
    status:
      r1: anything
      r2: 6.5
