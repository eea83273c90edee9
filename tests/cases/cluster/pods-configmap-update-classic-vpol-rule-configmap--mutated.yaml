source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: birch
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: grow
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            data:
              mode: '{{ request.object.data.mode }}-birch'
      - name: fail-move
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
        mutate:
          patchesJson6902: |
            - op: move
              from: /data/level
              path: /data/birch
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedValidatingPolicy
    metadata:
      name: check-0
      namespace: shop
    spec:
      validationActions:
      - Warn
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
          - configmaps
      validations:
      - expression: namespaceObject.metadata.labels.env != 'prod' || has(object.metadata.annotations)
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-1
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: team-or-owner
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - CREATE
              - UPDATE
        validate:
          failureAction: Enforce
          anyPattern:
          - metadata:
              labels:
                team: a
          - metadata:
              annotations:
                owner: o*
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-0
      namespace: lab
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      mode: test
      level: '1'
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
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: mutated
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: item-0
      namespace: lab
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      birch: '1'
      mode: test
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
