source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: |-
  400: admission webhook "validate-policy.kyverno.svc" denied the request: spec.targetMatchConstraints.expression: Invalid value: "resource.Get('v1', 'secrets', 'shop', 'first')": ERROR: <input>:1:13: found no matching overload for 'Get' applied to 'resource.Context.(string, string, string, string)'
   | resource.Get('v1', 'secrets', 'shop', 'first')
   | ............^
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: existing
      namespace: shop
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
          - UPDATE
          resources:
          - services
      targetMatchConstraints:
        expression: resource.Get('v1', 'secrets', 'shop', 'first')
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
      labels:
        team: a
    spec:
      ports:
      - name: http
        port: 80
      selector:
        app: web
  cluster: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: shop
      labels:
        tier: front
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
    rules:
    - apiGroups:
      - ''
      resources:
      - secrets
      verbs:
      - get
      - watch
      - update
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: extra
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: extra
    subjects:
    - kind: ServiceAccount
      name: kyverno-background-controller
      namespace: kyverno
  request:
    operation: UPDATE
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
  invalid: true
  diagnostic: {code: invalid}
  reason: Get
