source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: birch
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
          - UPDATE
          resources:
          - widgets
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/spec/engine'', value: {}}]'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/spec/size'', value: object.spec.size * 2}]'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: no-new-release
        match:
          any:
          - resources:
              kinds:
              - Widget
              operations:
              - CREATE
              - UPDATE
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          deny:
            conditions:
              all:
              - key: '{{ request.object.metadata.labels.release || '''' }}'
                operator: NotEquals
                value: '{{ request.oldObject.metadata.labels.release || '''' }}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-1
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      validationFailureAction: Audit
      rules:
      - name: colored
        match:
          any:
          - resources:
              kinds:
              - Widget
              operations:
              - CREATE
              - UPDATE
        validate:
          allowExistingViolations: false
          anyPattern:
          - spec:
              color: ?*
          - spec:
              tags:
              - a
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: item-2
      namespace: lab
      labels:
        release: '2'
    spec:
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
      name: item-2
      namespace: lab
    spec:
      tags:
      - a
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      labels:
        release: '2'
      name: item-2
      namespace: lab
    spec:
      engine:
        mode: auto
      size: 2
      tags:
      - a
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
