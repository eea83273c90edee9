source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: 'background: failed to update target resource for mpol existing: deployments.apps "first" is forbidden: User "system:serviceaccount:kyverno:kyverno-background-controller" cannot update resource "deployments" in API group "apps" in the namespace "shop"'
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
          - DELETE
          resources:
          - services
      targetMatchConstraints:
        expression: resource.Get('apps/v1', 'deployments', 'shop', 'first')
      targetMatchConditions:
      - name: only
        expression: request.name == 'trigger'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''existing'': string(object.spec.strategy.type)}}}'
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
  cluster: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: first
      namespace: shop
      labels:
        team: a
        tier: front
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: nginx:1.27
          initContainers:
          - name: setup
            image: nginx:1.27
            args:
            - --port=80
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: second
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: nginx:1.27
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
      annotations:
        owner: ops
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: a
        spec:
          containers:
          - name: app
            image: acme/worker:2
            resources:
              requests:
                cpu: 50m
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.kyverno.io/aggregate-to-admission-controller: 'true'
    rules:
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
      - watch
      - update
  request:
    operation: DELETE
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
  reason: deployments
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: b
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
  targets: []
