source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: 'background: failed to fetch targets example.com/v1, Kind=Widget for mpol existing: widgets.example.com is forbidden: User "system:serviceaccount:kyverno:kyverno-background-controller" cannot list resource "widgets" in API group "example.com" at the cluster scope'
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
        resourceRules:
        - apiGroups:
          - example.com
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - widgets
          resourceNames:
          - first
      targetMatchConditions:
      - name: only
        expression: request.name == 'trigger'
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/spec/engine'', value: {}}]'
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: b
        tier: front
    spec:
      ports:
      - name: http
        port: 80
      type: NodePort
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
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      tags:
      - a
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: second
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      tags:
      - a
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: first
      namespace: lab
      labels:
        team: b
      annotations:
        owner: ops
    spec: {}
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: extra
      namespace: shop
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
      resourceNames:
      - first
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: extra
      namespace: shop
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: extra
    subjects:
    - kind: ServiceAccount
      name: kyverno-background-controller
      namespace: kyverno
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
  reason: widgets
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: b
        tier: front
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
