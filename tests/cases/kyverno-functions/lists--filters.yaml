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
                {{ request.object.spec.pods[?size > `1`].name }}
              r2: >-
                {{ to_string(request.object.spec.pods[?name > 'a']) }}
              r3: >-
                {{ request.object.spec.pods[?size == `2` && zone].name | [0] }}
              r4: >-
                {{ request.object.spec.numbers[?@ >= `2.5`] }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      numbers: [3, 1, 2.5]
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
    status:
      r1:
      - b
      - a
      r2: "[]"
      r3: b
      r4:
      - 3
      - 2.5
