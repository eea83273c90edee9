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
          - {key: 1h, operator: GreaterThan, value: 59m}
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
          - {key: 1h, operator: LessThanOrEquals, value: 3600}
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
          - {key: 100m, operator: LessThan, value: '1'}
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
          - {key: 100m, operator: LessThan, value: 1}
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
          - {key: 1Gi, operator: GreaterThan, value: 1G}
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
          - {key: 1.10.0, operator: GreaterThan, value: 1.9.0}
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
          - {key: v1.10.0, operator: GreaterThan, value: 1.9.0}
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
          - {key: 1.0.0-rc.1, operator: LessThan, value: 1.0.0}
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
          - {key: '1.10', operator: GreaterThan, value: 1.9.0}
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
          - {key: 1.2.3, operator: GreaterThan, value: 1}
        mutate:
          patchStrategicMerge:
            data: {rule-10: met}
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
      rule-5: met
      rule-6: met
      rule-8: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
