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
                {{ request.object.spec.words[1:] }}
              r2: >-
                {{ request.object.spec.words[::-1] }}
              r3: >-
                {{ request.object.spec.words[-2:9] }}
              r4: >-
                {{ request.object.spec.words[:-1:2] }}
              r5: >-
                {{ request.object.spec.words[-1] }}
              r6: >-
                {{ to_string(request.object.spec.words[2:1]) }}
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
      - Apple
      - fig
      r2:
      - fig
      - Apple
      - pear
      r3:
      - Apple
      - fig
      r4:
      - pear
      r5: fig
      r6: "[]"
