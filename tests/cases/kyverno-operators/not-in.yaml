source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: rule-1
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: a
            operator: NotIn
            value: [a]
        mutate:
          patchStrategicMerge:
            data: {rule-1: met}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: ab
            operator: NotIn
            value: [a*]
        mutate:
          patchStrategicMerge:
            data: {rule-2: met}
      - name: rule-3
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - {key: ab, operator: NotIn, value: a*}
        mutate:
          patchStrategicMerge:
            data: {rule-3: met}
      - name: rule-4
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - {key: a, operator: NotIn, value: b}
        mutate:
          patchStrategicMerge:
            data: {rule-4: met}
      - name: rule-5
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - {key: a, operator: NotIn, value: '["b"]'}
        mutate:
          patchStrategicMerge:
            data: {rule-5: met}
      - name: rule-6
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: 1
            operator: NotIn
            value: [1]
        mutate:
          patchStrategicMerge:
            data: {rule-6: met}
      - name: rule-7
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: [a, b]
            operator: NotIn
            value: [a, b, c]
        mutate:
          patchStrategicMerge:
            data: {rule-7: met}
      - name: rule-8
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: [a, z]
            operator: NotIn
            value: [a]
        mutate:
          patchStrategicMerge:
            data: {rule-8: met}
      - name: rule-9
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: [ab]
            operator: NotIn
            value: [a*]
        mutate:
          patchStrategicMerge:
            data: {rule-9: met}
      - name: rule-10
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: [a]
            operator: NotIn
            value: a
        mutate:
          patchStrategicMerge:
            data: {rule-10: met}
      - name: rule-11
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: [a]
            operator: NotIn
            value: [a, 1]
        mutate:
          patchStrategicMerge:
            data: {rule-11: met}
      - name: rule-12
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: []
            operator: NotIn
            value: [a]
        mutate:
          patchStrategicMerge:
            data: {rule-12: met}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    data:
      mode: fast
      rule-5: met
      rule-8: met
      rule-9: met
      rule-10: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
