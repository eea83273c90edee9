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
                {{ split('a,,b,', ',') }}
              r2: >-
                {{ split('añ', '') }}
              r3: >-
                {{ length(split('', ',')) }}
              r4: >-
                {{ length(split('', '')) }}
              r5: >-
                {{ join(', ', request.object.spec.words) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      words: [pear, Apple, fig]
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      words:
      - pear
      - Apple
      - fig
    status:
      r1:
      - a
      - ""
      - b
      - ""
      r2:
      - a
      - ñ
      r3: 1
      r4: 0
      r5: pear, Apple, fig
