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
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - {key: '{{box.none}}', operator: Equals, value: a}
        mutate:
          patchStrategicMerge:
            data: {rule-1: met}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - {key: '{{box.none}}', operator: NotEquals, value: a}
        mutate:
          patchStrategicMerge:
            data: {rule-2: met}
      - name: rule-3
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - key: '{{box.none}}'
            operator: AnyNotIn
            value: [a]
        mutate:
          patchStrategicMerge:
            data: {rule-3: met}
      - name: rule-4
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - key: '{{box.none}}'
            operator: AllNotIn
            value: [a]
        mutate:
          patchStrategicMerge:
            data: {rule-4: met}
      - name: rule-5
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - key: '{{box.none}}'
            operator: NotIn
            value: [a]
        mutate:
          patchStrategicMerge:
            data: {rule-5: met}
      - name: rule-6
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - {key: '{{box.none}}', operator: LessThan, value: 1}
        mutate:
          patchStrategicMerge:
            data: {rule-6: met}
      - name: rule-7
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - {key: a, operator: NotEquals, value: '{{box.none}}'}
        mutate:
          patchStrategicMerge:
            data: {rule-7: met}
      - name: rule-8
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        context:
        - name: box
          variable:
            value: {none: null}
        preconditions:
          all:
          - {key: a, operator: AnyNotIn, value: '{{box.none}}'}
        mutate:
          patchStrategicMerge:
            data: {rule-8: met}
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
      rule-7: met
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
