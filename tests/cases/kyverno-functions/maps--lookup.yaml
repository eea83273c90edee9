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
                {{ lookup(request.object.spec.labels, 'app') }}
              r2: >-
                {{ lookup(request.object.spec.words, `1`) }}
              r3: >-
                {{ to_string([lookup(request.object.spec.labels, 'x'), lookup(request.object.spec.words, `-1`), lookup(request.object.spec.words, `3`)]) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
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
      labels:
        app: web
        tier: front
      words:
      - pear
      - Apple
      - fig
    status:
      r1: web
      r2: Apple
      r3: "[null,null,null]"
