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
          - {key: 2, operator: GreaterThan, value: 1}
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
          - {key: 2, operator: GreaterThan, value: '1.5'}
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
          - {key: '2', operator: GreaterThan, value: 1}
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
          - {key: '10', operator: GreaterThan, value: '9'}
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
          - {key: 2, operator: LessThan, value: 1Gi}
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
          - {key: '2', operator: LessThan, value: 1Gi}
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
          - {key: 1Gi, operator: GreaterThan, value: 2}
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
          - {key: 120, operator: GreaterThan, value: 1m}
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
          - {key: '120', operator: GreaterThan, value: 1m}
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
          - {key: '120', operator: GreaterThan, value: 1h}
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
          - {key: '7200', operator: GreaterThanOrEquals, value: 2h}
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
          - {key: true, operator: GreaterThan, value: 0}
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
          - {key: b, operator: GreaterThan, value: a}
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
      rule-2: met
      rule-3: met
      rule-4: met
      rule-6: met
      rule-8: met
      rule-9: met
      rule-11: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
