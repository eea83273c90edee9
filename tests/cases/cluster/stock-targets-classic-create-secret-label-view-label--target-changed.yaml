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
            kind: Secret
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
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
      type: NodePort
  cluster: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: second
      namespace: shop
      labels:
        team: a
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: lab
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.authorization.k8s.io/aggregate-to-view: 'true'
    rules:
    - apiGroups:
      - ''
      resources:
      - secrets
      verbs:
      - get
      - list
      - watch
      - update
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
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      type: NodePort
      sessionAffinity: None
      externalTrafficPolicy: Cluster
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  targets:
  - kind: Secret
    apiVersion: v1
    metadata:
      name: first
      namespace: shop
      labels:
        existing: seen
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    type: Opaque
