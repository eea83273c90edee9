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
                {{ [type(request.object.spec.count), type(request.object.spec.nothing), type(request.object.spec.words), type(request.object.spec.labels), type(''), type(`true`)] }}
              r2: >-
                {{ to_array(request.object.spec.count) }}
              r3: >-
                {{ not_null(request.object.spec.nothing, request.object.spec.absent, request.object.spec.count) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
      nothing: null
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
      count: 3
      labels:
        app: web
        tier: front
      nothing: null
      words:
      - pear
      - Apple
      - fig
    status:
      r1:
      - number
      - "null"
      - array
      - object
      - string
      - boolean
      r2:
      - 3
      r3: 3
