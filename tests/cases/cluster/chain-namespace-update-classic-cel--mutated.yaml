source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: elm
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: team-0
        match:
          any:
          - resources:
              kinds:
              - Namespace
              operations:
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                team: a
      - name: team-if-absent-1
        match:
          any:
          - resources:
              kinds:
              - Namespace
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(team): b
      - name: env-2
        match:
          any:
          - resources:
              kinds:
              - Namespace
              operations:
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                env: prod
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: yew
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - namespaces
        namespaceSelector:
          matchLabels:
            env: prod
        matchPolicy: Exact
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''yew'': string(object.metadata.labels[''kubernetes.io/metadata.name''])}}}'
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: item-0
      labels:
        tier: front
        release: '2'
      annotations:
        owner: ops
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
  oldObject: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: item-0
      labels:
        tier: front
      annotations:
        owner: ops
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: mutated
  object:
    kind: Namespace
    apiVersion: v1
    metadata:
      name: item-0
      labels:
        env: prod
        kubernetes.io/metadata.name: item-0
        release: '2'
        team: a
        tier: front
      annotations:
        owner: ops
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
