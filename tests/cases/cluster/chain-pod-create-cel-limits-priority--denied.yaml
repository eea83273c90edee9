source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "item-0" is forbidden: expression ''!((object.apiVersion == ''v1'' && object.kind ==''Pod'')) || (object.metadata.labels.team == ''a'')'' resulted in error: no such key: team'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: elm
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
          - UPDATE
          resources:
          - pods
      matchConditions:
      - name: only
        expression: object.metadata.labels.team == 'a'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''elm.''}}}'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: nginx:1.27
      - name: proxy
        image: nginx:1.27
        args:
        - --port=80
        env:
        - name: MODE
          value: live
        resources:
          requests:
            cpu: 50m
      initContainers:
      - name: setup
        image: acme/worker:2
        args:
        - --port=80
      priorityClassName: high
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
    ---
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: limits
      namespace: shop
    spec:
      limits:
      - type: Container
        default:
          cpu: 500m
          memory: 128Mi
        defaultRequest:
          cpu: 100m
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: high
    value: 1000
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
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: failed
  reason: 'no such key: team'
