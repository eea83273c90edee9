source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "mpol.validate.kyverno.svc-fail-finegrained-oak" denied the request: Resource: lab/item-2, Kind: DaemonSet, Errors: [Policy oak: failed to evaluate policy: type mismatch: unexpected type name "Object.metadata", expected "Object.spec.template.metadata", which matches field name path from root Object type]'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: oak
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
          - pods
      matchConditions:
      - name: only
        expression: has(object.metadata.labels) && 'team' in object.metadata.labels
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''oak'': string(size(object.spec.containers.filter(c, has(c.imagePullPolicy))))}}}'
  resources: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: item-2
      namespace: lab
      labels:
        team: a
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
            image: ghcr.io/acme/api:latest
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
  reason: Object.spec.template.metadata
