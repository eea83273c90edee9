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
                {{ to_string(object_from_lists(request.object.spec.words, `[1]`)) }}
              r2: >-
                {{ object_from_lists(`[1.5, true, 16777217]`, request.object.spec.words) }}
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
      r1: "{\"Apple\":null,\"fig\":null,\"pear\":1}"
      r2:
        "1.5": pear
        "16777216": fig
        "true": Apple
