source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "panic: interface conversion: interface {} is int64, not string"
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: try
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: [1]
            operator: In
            value: ['1']
        mutate:
          patchStrategicMerge:
            data: {rule-1: met}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  outcome: failed
  reason: 'Kyverno panics on `example`: `In` is given a list key that holds something other than strings'
  findings:
  - upstream-bug
