source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mpol.validate.kyverno.svc-fail" denied the request: Resource: shop/reads-absent, Kind: ConfigMap, Errors: [Policy reader: failed to evaluate policy: no such key: metadata]'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: reader
    spec:
      failurePolicy: Fail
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
          expression: 'Object{metadata: Object.metadata{annotations: {''found'': string(resource.Get(''v1'', ''namespaces'', '''', object.data.source).metadata.name)}}}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-absent
      namespace: shop
    data:
      source: absent
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: first
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: second
      labels:
        tier: front
      annotations:
        owner: ops
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
    rules:
    - apiGroups:
      - ''
      resources:
      - namespaces
      verbs:
      - get
      - list
      - watch
      resourceNames:
      - first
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
  outcome: failed
  reason: 'no such key: metadata'
