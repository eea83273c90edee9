source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: 'background: failed to update target resource for mpol existing: namespaces "first" is forbidden: User "system:serviceaccount:kyverno:kyverno-background-controller" cannot update resource "namespaces" in API group "" in the namespace "first"'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: existing
    spec:
      evaluation:
        mutateExisting:
          enabled: true
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - services
      targetMatchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - namespaces
          resourceNames:
          - first
      targetMatchConditions:
      - name: only
        expression: request.name == 'trigger'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''existing'': ''seen''}}}'
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
    spec:
      ports:
      - name: http
        port: 80
      type: NodePort
      selector:
        app: web
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: first
      labels:
        team: a
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: second
      labels:
        team: a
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
      - update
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
      name: kyverno-background-controller
      namespace: kyverno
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
  reason: namespaces
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: trigger
      namespace: shop
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      selector:
        app: web
      type: NodePort
      sessionAffinity: None
      externalTrafficPolicy: Cluster
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  targets: []
