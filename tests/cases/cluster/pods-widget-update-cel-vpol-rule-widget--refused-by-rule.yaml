source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-ignore" denied the request:

  resource Widget/shop/item-0 was blocked due to the following policies

  check-1:
    small: 'failed expression: object.spec.size < 3'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: fir
    spec:
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - example.com
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - widgets
        objectSelector:
          matchLabels:
            team: a
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{color: ''fir''}}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-0
    spec:
      validationActions:
      - Audit
      failurePolicy: Fail
      matchConstraints:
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
        namespaceSelector:
          matchLabels:
            env: prod
      validations:
      - expression: object.spec.size < 3
      - expression: object.spec.color != 'blue'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-1
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      validationFailureAction: Enforce
      rules:
      - name: small
        match:
          any:
          - resources:
              kinds:
              - Widget
              operations:
              - CREATE
              - UPDATE
        validate:
          cel:
            expressions:
            - expression: object.spec.size < 3
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
        team: b
      annotations:
        owner: ops
    spec:
      size: 3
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
    operation: UPDATE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  oldObject: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      size: 3
      color: red
      tags:
      - a
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - denied
  reason: check-1
