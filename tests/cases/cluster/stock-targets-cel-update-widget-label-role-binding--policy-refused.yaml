source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: |-
  400: admission webhook "validate-policy.kyverno.svc" denied the request: spec.targetMatchConstraints.expression: Invalid value: "resource.Get('example.com/v1', 'widgets', 'shop', 'first')": ERROR: <input>:1:13: found no matching overload for 'Get' applied to 'resource.Context.(string, string, string, string)'
   | resource.Get('example.com/v1', 'widgets', 'shop', 'first')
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
        expression: resource.Get('example.com/v1', 'widgets', 'shop', 'first')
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
      selector:
        app: web
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size:
                    type: integer
                    default: 1
                  color:
                    type: string
                  tags:
                    type: array
                    items:
                      type: string
                  engine:
                    type: object
                    properties:
                      mode:
                        type: string
                        default: auto
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: first
      namespace: shop
      labels:
        team: a
        tier: front
    spec:
      size: 3
      color: red
      tags:
      - a
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: second
      namespace: shop
      labels:
        team: b
        tier: front
    spec:
      size: 3
      tags:
      - a
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      size: 3
      color: red
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
    rules:
    - apiGroups:
      - example.com
      resources:
      - widgets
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
