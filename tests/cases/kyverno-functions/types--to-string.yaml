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
                {{ to_string( {z: '<a&b>', a: `1e21`, m: `1e-7`}) }}
              r2: >-
                {{ to_string(`1000000`) }}
              r3: >-
                {{ to_string(`12345678901234567890`) }}
              r4: >-
                {{ to_string(request.object.spec.ratio) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      ratio: 1.5
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      ratio: 1.5
    status:
      r1: "{\"a\":1e+21,\"m\":1e-7,\"z\":\"\\u003ca\\u0026b\\u003e\"}"
      r2: "1000000"
      r3: "12345678901234567000"
      r4: "1.5"
