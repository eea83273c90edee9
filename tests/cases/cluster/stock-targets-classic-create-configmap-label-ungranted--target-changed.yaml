source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: existing
    spec:
      background: false
      rules:
      - name: existing
        match:
          any:
          - resources:
              kinds:
              - Service
              names:
              - trigger
              operations:
              - CREATE
        mutate:
          targets:
          - apiVersion: v1
            kind: ConfigMap
            name: first
            namespace: shop
          patchStrategicMerge:
            metadata:
              labels:
                existing: seen
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
      namespace: shop
      labels:
        team: b
      annotations:
        owner: ops
    data:
      mode: live
      level: '1'
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: second
      namespace: shop
    data:
      mode: live
      level: '1'
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
      annotations:
        owner: ops
    data:
      mode: test
      level: '1'
  request:
    operation: CREATE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
expect:
  outcome: unchanged
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      type: ClusterIP
      sessionAffinity: None
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  targets:
  - kind: ConfigMap
    apiVersion: v1
    metadata:
      name: first
      namespace: shop
      labels:
        existing: seen
        team: b
      annotations:
        owner: ops
    data:
      level: '1'
      mode: live
