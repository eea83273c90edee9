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
                {{ contains(request.object.spec.words, 'fig') }}
              r2: >-
                {{ contains('figs', 'ig') }}
              r3: >-
                {{ contains('1', `1`) }}
              r4: >-
                {{ contains(request.object.spec.numbers, `1`) }}
              r5: >-
                {{ contains(request.object.spec.pods, 'a') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      numbers: [3, 1, 2.5]
      words: [pear, Apple, fig]
      pods: [{name: b, size: 2, zone: east}, {name: a, size: 2}, {name: c, size: 1, zone: west}]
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
      pods:
      - name: b
        size: 2
        zone: east
      - name: a
        size: 2
      - name: c
        size: 1
        zone: west
      words:
      - pear
      - Apple
      - fig
    status:
      r1: true
      r2: true
      r3: false
      r4: true
      r5: false
