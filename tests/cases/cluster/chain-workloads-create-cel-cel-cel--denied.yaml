source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "mpol.validate.kyverno.svc-fail" denied the request: Resource: shop/item-1, Kind: StatefulSet, Errors: [Policy yew: failed to evaluate policy: type mismatch: unexpected type name "Object.metadata", expected "Object.spec.template.metadata", which matches field name path from root Object type]'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: yew
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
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
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''yew.''}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{name: ''yew'', image: ''envoy''}]}}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cedar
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
        objectSelector:
          matchExpressions:
          - key: tier
            operator: DoesNotExist
      matchConditions:
      - name: only
        expression: request.operation != 'CONNECT'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{priorityClassName: ''high''}}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: elm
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
          - UPDATE
          resources:
          - pods
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/elm'', value: ''added''}]'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''elm'': string(size(object.spec.containers.filter(c, has(c.imagePullPolicy))))}}}'
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-1
      namespace: shop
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
            image: nginx
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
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
