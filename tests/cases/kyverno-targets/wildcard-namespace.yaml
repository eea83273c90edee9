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
          - {apiVersion: v1, kind: ConfigMap, namespace: sh*}
          patchStrategicMerge:
            data: {copy: '{{target.data.own}} {{request.object.metadata.name}}'}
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
      copy: a web
      own: a
    kind: ConfigMap
    metadata:
      labels:
        pick: one
      name: a
      namespace: shop
  - apiVersion: v1
    data:
      copy: b web
      own: b
    kind: ConfigMap
    metadata:
      labels:
        pick: two
      name: b
      namespace: shop
