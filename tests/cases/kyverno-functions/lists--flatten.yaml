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
                {{ request.object.spec.nested[] }}
              r2: >-
                {{ request.object.spec.nested[][] }}
              r3: >-
                {{ request.object.spec.nested[*][0] }}
              r4: >-
                {{ request.object.spec.pods[*].name | [0] }}
              r5: >-
                {{ request.object.spec.pods[].[name, size][] }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      nested: [[1, 2], [3, [4]], 5]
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
      nested:
      - - 1
        - 2
      - - 3
        - - 4
      - 5
      pods:
      - name: b
        size: 2
        zone: east
      - name: a
        size: 2
      - name: c
        size: 1
        zone: west
    status:
      r1:
      - 1
      - 2
      - 3
      - - 4
      - 5
      r2:
      - 1
      - 2
      - 3
      - 4
      - 5
      r3:
      - 1
      - 3
      r4: b
      r5:
      - b
      - 2
      - a
      - 2
      - c
      - 1
