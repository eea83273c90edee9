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
                {{ parse_json('[1.0, "a", null]') }}
              r2: >-
                {{ parse_yaml(`"a: yes\nb: 0644\nc: 2024-01-01"`) }}
              r3: >-
                {{ parse_yaml('1e3') }}
              r4: >-
                {{ to_string(parse_yaml('')) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      size: 1
    status:
      r1:
      - 1
      - a
      - null
      r2:
        a: true
        b: 420
        c: "2024-01-01"
      r3: 1000
      r4: "null"
