source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: reader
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
          - configmaps
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''found'': string(resource.Get(''example.com/v1'', ''widgets'', object.metadata.namespace, object.data.source).spec.size)}}}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-first
      namespace: shop
    data:
      source: first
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
    spec:
      size: 3
      color: red
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: second
      namespace: shop
      labels:
        team: a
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
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      tags:
      - a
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
      - watch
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
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: system:serviceaccounts:kyverno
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
        found: '3'
    data:
      source: first
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
