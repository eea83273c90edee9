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
                {{ max(request.object.spec.numbers) }}
              r2: >-
                {{ min(request.object.spec.words) }}
              r3: >-
                {{ max_by(request.object.spec.pods, &size).name }}
              r4: >-
                {{ min_by(request.object.spec.pods, &name).name }}
              r5: >-
                {{ to_string(max(`[]`)) }}
              r6: >-
                {{ max_by(`[1]`, &absent) }}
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
      r1: 3
      r2: Apple
      r3: b
      r4: a
      r5: "null"
      r6: 1
