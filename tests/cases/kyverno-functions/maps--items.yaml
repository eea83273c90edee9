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
                {{ items(request.object.spec.labels, 'key', 'value') }}
              r2: >-
                {{ items(request.object.spec.words, 'i', 'word')[1] }}
              r3: >-
                {{ length(items(request.object.spec.labels, 'k', 'v')) }}
              r4: >-
                {{ map(&k, items(request.object.spec.labels, 'k', 'v')[]) }}
              r5: >-
                {{ length(to_array(items(request.object.spec.labels, 'k', 'v'))) }}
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
      r1:
      - key: app
        value: web
      - key: tier
        value: front
      r2:
        i: 1
        word: Apple
      r3: 2
      r4:
      - app
      - tier
      r5: 1
