source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: reader
    spec:
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - configmaps
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''found'': string(resource.Get(''v1'', ''secrets'', object.metadata.namespace, object.data.source).type)}}}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-first
      namespace: lab
    data:
      source: first
  cluster: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: shop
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
        tier: front
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
    rules:
    - apiGroups:
      - ''
      resources:
      - secrets
      verbs:
      - get
      - list
      - watch
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: extra
      namespace: shop
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: extra
    subjects:
    - kind: ServiceAccount
      name: kyverno-admission-controller
      namespace: kyverno
  request:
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
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: reads-first
      namespace: lab
    data:
      source: first
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
