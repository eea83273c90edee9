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
                {{ to_string([request.object.spec.nothing.x, request.object.spec.count.x, request.object.spec.words[9], request.object.spec.words.x]) }}
              r2: >-
                {{ [request.object.spec.count.x || 'none'] }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
      nothing: null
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
      count: 3
      nothing: null
      words:
      - pear
      - Apple
      - fig
    status:
      r1: "[null,null,null,null]"
      r2:
      - none
