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
      - name: try
        match:
          any:
          - resources:
              kinds: [ServiceAccount]
        mutate:
          targets:
          - apiVersion: v1
            kind: ConfigMap
            context:
            - name: own
              variable: {jmesPath: target.data.own}
            preconditions:
              all:
              - {key: '{{own}}', operator: NotEquals, value: b}
          patchStrategicMerge:
            data: {own: '{{@}}-{{own}}'}
  resources: |
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: web, namespace: shop}
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: a
      namespace: shop
      labels: {pick: one}
    data: {own: a}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: b
      namespace: shop
      labels: {pick: two}
    data: {own: b}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: c
      namespace: dev
      labels: {pick: one}
    data: {own: c}
expect:
  outcome: unchanged
  reason: 2 existing objects are mutated
  targets:
  - apiVersion: v1
    data:
      own: c-c
    kind: ConfigMap
    metadata:
      labels:
        pick: one
      name: c
      namespace: dev
  - apiVersion: v1
    data:
      own: a-a
    kind: ConfigMap
    metadata:
      labels:
        pick: one
      name: a
      namespace: shop
