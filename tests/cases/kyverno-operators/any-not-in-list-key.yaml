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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
            operator: AnyNotIn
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
      rule-1: met
      rule-3: met
      rule-4: met
      rule-11: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
