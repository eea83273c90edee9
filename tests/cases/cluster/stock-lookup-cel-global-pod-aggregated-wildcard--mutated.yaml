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
          expression: 'Object{metadata: Object.metadata{annotations: {''found'': string(size(globalContext.Get(''shared'', '''')))}}}'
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
    kind: Pod
    metadata:
      name: first
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: nginx:1.27
        env:
        - name: MODE
          value: live
        imagePullPolicy: Never
      initContainers:
      - name: setup
        image: nginx
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: second
      namespace: shop
      labels:
        tier: front
    spec:
      containers:
      - name: app
        image: acme/worker:2
      automountServiceAccountToken: false
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: first
      namespace: lab
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: nginx
        env:
        - name: MODE
          value: live
        imagePullPolicy: Never
      initContainers:
      - name: setup
        image: ghcr.io/acme/api:latest
        args:
        - --port=80
      volumes:
      - name: cache
        emptyDir: {}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.kyverno.io/aggregate-to-admission-controller: 'true'
    rules:
    - apiGroups:
      - ''
      resources:
      - '*'
      verbs:
      - '*'
    ---
    apiVersion: kyverno.io/v2
    kind: GlobalContextEntry
    metadata:
      name: shared
    spec:
      kubernetesResource:
        group: ''
        version: v1
        resource: pods
        namespace: shop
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
  outcome: mutated
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: reads-first
      namespace: shop
      annotations:
        found: '2'
    data:
      source: first
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
