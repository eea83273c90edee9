source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "mpol.validate.kyverno.svc-fail-2f9bf6db" denied the request: Resource: shop/item-0, Kind: Deployment, Errors: [Policy birch: failed to evaluate policy: JSON Patch: add operation does not apply: doc is missing path: "/metadata/annotations/birch": missing value]'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: birch
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - deployments
        objectSelector:
          matchLabels:
            team: a
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/birch'', value: ''added''}]'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: oak
    spec:
      failurePolicy: Ignore
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - deployments
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''oak'': string(object.spec.strategy.type)}}}'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/oak'', value: ''added''}]'
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-0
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
            image: acme/worker:2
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
  reason: /metadata/annotations/birch
