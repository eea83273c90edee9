source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mpol.validate.kyverno.svc-fail" denied the request: Resource: shop/reads-first, Kind: ConfigMap, Errors: [Policy reader: failed to evaluate policy: failed to list resource: permission denied: secrets is forbidden: User "system:serviceaccount:kyverno:kyverno-admission-controller" cannot list resource "secrets" in API group "" in the namespace "shop"]'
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
          expression: 'Object{metadata: Object.metadata{annotations: {''found'': string(size(resource.List(''v1'', ''secrets'', object.metadata.namespace).items))}}}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-first
      namespace: shop
    data:
      source: first
  cluster: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: shop
      labels:
        team: b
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
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: lab
      labels:
        tier: front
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
        app.kubernetes.io/component: admission-controller
    rules:
    - apiGroups:
      - ''
      resources:
      - secrets
      verbs:
      - list
      - watch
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
  reason: secrets
