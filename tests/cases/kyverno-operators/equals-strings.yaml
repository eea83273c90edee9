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
          - {key: web, operator: Equals, value: w*}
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
          - {key: w*, operator: Equals, value: web}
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
          - {key: '1', operator: Equals, value: '?*'}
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
          - {key: '1', operator: NotEquals, value: '?*'}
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
          - {key: '1', operator: Equals, value: 1}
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
          - {key: '1', operator: NotEquals, value: ''}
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
          - {key: '', operator: Equals, value: ''}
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
          - {key: 'true', operator: Equals, value: true}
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
          - {key: web, operator: Equal, value: web}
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
          - {key: web, operator: NotEqual, value: web}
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
      rule-4: met
      rule-6: met
      rule-7: met
      rule-9: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
