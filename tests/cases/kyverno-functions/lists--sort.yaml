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
                {{ sort(request.object.spec.words) }}
              r2: >-
                {{ sort(request.object.spec.numbers) }}
              r3: >-
                {{ sort_by(request.object.spec.pods[*], &size)[*].name }}
              r4: >-
                {{ reverse(request.object.spec.words) }}
              r5: >-
                {{ reverse('añb') }}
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
      r1:
      - Apple
      - fig
      - pear
      r2:
      - 1
      - 2.5
      - 3
      r3:
      - c
      - b
      - a
      r4:
      - fig
      - Apple
      - pear
      r5: bña
