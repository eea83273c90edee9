source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: 'background: failed to update target resource for mpol existing: widgets.example.com "first" is forbidden: User "system:serviceaccount:kyverno:kyverno-background-controller" cannot update resource "widgets" in API group "example.com" in the namespace "lab"; failed to update target resource for mpol existing: widgets.example.com "first" is forbidden: User "system:serviceaccount:kyverno:kyverno-background-controller" cannot update resource "widgets" in API group "example.com" in the namespace "shop"'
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
          - UPDATE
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
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{color: ''existing''}}'
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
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
        tier: front
      annotations:
        owner: ops
    spec:
      color: red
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
      size: 3
      color: red
      tags:
      - a
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: first
      namespace: lab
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
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: 'true'
    rules:
    - apiGroups:
      - example.com
      resources:
      - widgets
      verbs:
      - get
      - list
      - watch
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
  outcome: unchanged
  reason: widgets
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: trigger
      namespace: shop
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
