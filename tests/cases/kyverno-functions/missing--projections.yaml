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
                {{ request.object.spec.pods[*].zone }}
              r2: >-
                {{ request.object.spec.pods[?zone == 'east'].name }}
              r3: >-
                {{ request.object.spec.pods[?!zone].name }}
              r4: >-
                {{ to_string(request.object.spec.absent[]) }}
              r5: >-
                {{ to_string(request.object.spec.absent[*]) }}
              r6: >-
                {{ to_string(request.object.spec.absent[?x]) }}
              r7: >-
                {{ to_string(request.object.spec.absent.*) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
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
      - east
      - west
      r2:
      - b
      r3:
      - a
      r4: "null"
      r5: "null"
      r6: "null"
      r7: "null"
