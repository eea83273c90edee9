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
          - key: [a, c]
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
          - key: []
            operator: AllIn
            value: [a]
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
          - key: [a]
            operator: AllIn
            value: []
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
          - key: [1, 20]
            operator: AllIn
            value: 1-10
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
          - key: [x]
            operator: AllIn
            value: 1-10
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
          - key: [1Mi]
            operator: AllIn
            value: 1Ki-1Gi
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
          - key: [ab, ac]
            operator: AllIn
            value: a*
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
          - key: [ab]
            operator: AllIn
            value: '["a*"]'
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
          - key: ['5']
            operator: AllIn
            value: '5'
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
          - key: ['5', '6']
            operator: AllIn
            value: '5'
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
          - key: [1, 2]
            operator: AllIn
            value: 1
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
          - key: [1000000]
            operator: AllIn
            value: ['1000000']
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
          - key: [null]
            operator: AllIn
            value: [<nil>]
        mutate:
          patchStrategicMerge:
            data: {rule-13: met}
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
      rule-2: met
      rule-6: met
      rule-7: met
      rule-8: met
      rule-9: met
      rule-12: met
      rule-13: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
