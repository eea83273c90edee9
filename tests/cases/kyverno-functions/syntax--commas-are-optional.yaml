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
                {{ to_string( {a: `1` b: `2`}) }}
              r2: >-
                {{ join('-' request.object.spec.words) }}
              r3: >-
                {{ to_upper('a',) }}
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
      r1: "{\"a\":1,\"b\":2}"
      r2: pear-Apple-fig
      r3: A
