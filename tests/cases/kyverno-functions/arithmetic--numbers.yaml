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
                {{ add(`0.1`, `0.2`) }}
              r2: >-
                {{ divide(`1`, `3`) }}
              r3: >-
                {{ modulo(`-7`, `3`) }}
              r4: >-
                {{ round(`2.345`, `2`) }}
              r5: >-
                {{ round(`-2.5`, `0`) }}
              r6: >-
                {{ avg(request.object.spec.numbers) }}
              r7: >-
                {{ [abs(`-1`), ceil(`1.2`), floor(`-1.2`)] }}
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
      r1: 0.30000000000000004
      r2: 0.3333333333333333
      r3: -1
      r4: 2.35
      r5: -3
      r6: 2.1666666666666665
      r7:
      - 1
      - 2
      - -2
