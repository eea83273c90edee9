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
                {{ add('1Gi', '512Mi') }}
              r2: >-
                {{ add('1Gi', '1G') }}
              r3: >-
                {{ subtract('1', '250m') }}
              r4: >-
                {{ add('0', '1Ki') }}
              r5: >-
                {{ add('1e3', '1e3') }}
              r6: >-
                {{ sum(['100m', '0.4', '1']) }}
              r7: >-
                {{ subtract('1Ki', '24') }}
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
      r1: 1536Mi
      r2: "2073741824"
      r3: 750m
      r4: 1Ki
      r5: "2e3"
      r6: 1500m
      r7: 1k
