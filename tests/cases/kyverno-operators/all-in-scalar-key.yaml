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
            operator: AllIn
            value: [a, b]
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
          - key: a*
            operator: AllIn
            value: [ab]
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
          - {key: ab, operator: AllIn, value: a*}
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
          - {key: 5, operator: AllIn, value: 1-10}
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
          - {key: 11, operator: AllIn, value: 1-10}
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
          - {key: a, operator: AllIn, value: '["a"]'}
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
          - {key: ab, operator: AllIn, value: '["a*"]'}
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
          - {key: a, operator: AllIn, value: '5'}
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
          - {key: a, operator: AllIn, value: 'null'}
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
          - {key: a, operator: AllIn, value: b}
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
          - {key: 1, operator: AllIn, value: 1}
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
          - key: true
            operator: AllIn
            value: ['true']
        mutate:
          patchStrategicMerge:
            data: {rule-12: met}
      - name: rule-13
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: 1000000
            operator: AllIn
            value: [1000000]
        mutate:
          patchStrategicMerge:
            data: {rule-13: met}
      - name: rule-14
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        preconditions:
          all:
          - key: {a: b}
            operator: AllIn
            value: [a]
        mutate:
          patchStrategicMerge:
            data: {rule-14: met}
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
      rule-1: met
      rule-2: met
      rule-3: met
      rule-4: met
      rule-6: met
      rule-12: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
