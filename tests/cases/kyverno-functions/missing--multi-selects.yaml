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
                {{ to_string([request.object.spec.count, request.object.spec.absent]) }}
              r2: >-
                {{ to_string({a: request.object.spec.count, b: request.object.spec.absent}) }}
              r3: >-
                {{ to_string(request.object.spec.nothing.[a]) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
      nothing: null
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
      nothing: null
    status:
      r1: "[3,null]"
      r2: "{\"a\":3,\"b\":null}"
      r3: "null"
