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
          patchStrategicMerge: {metadata: {labels: {seen: first}}}
      - name: rule-2
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            status:
              r1: >-
                {{ request.object.spec.count == `3` }}
              r2: >-
                {{ to_string(request.object.spec.count > `2`) }}
              r3: >-
                {{ add(request.object.spec.ratio, `1`) }}
              r4: >-
                {{ add(to_number(to_string(request.object.spec.count)), `1`) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
      ratio: 1.5
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      labels:
        seen: first
      name: w
      namespace: default
    spec:
      count: 3
      ratio: 1.5
    status:
      r1: false
      r2: "null"
      r3: 2.5
      r4: 4
