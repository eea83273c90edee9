source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: pine
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: drop-size-0
        match:
          any:
          - resources:
              kinds:
              - Widget
              operations:
              - CREATE
              - UPDATE
              selector:
                matchLabels:
                  team: a
        mutate:
          patchesJson6902: |
            - op: remove
              path: /spec/size
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: item-0
      namespace: lab
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      color: red
      tags:
      - a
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
  outcome: unchanged
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      annotations:
        owner: ops
      labels:
        tier: front
      name: item-0
      namespace: lab
    spec:
      color: red
      size: 1
      tags:
      - a
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
