source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: yew
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: team-if-absent-0
        match:
          any:
          - resources:
              kinds:
              - Namespace
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(team): b
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: oak
    spec:
      failurePolicy: Ignore
      reinvocationPolicy: IfNeeded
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
          - namespaces
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''oak'': string(object.metadata.?labels.?team.orValue(''none''))}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: fir
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        matchConditions:
        - name: only
          expression: object.metadata.labels.team == 'a'
      rules:
      - name: trail-0
        match:
          any:
          - resources:
              kinds:
              - Namespace
              operations:
              - CREATE
              - UPDATE
              selector:
                matchLabels:
                  team: a
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}fir.'
      - name: untier-1
        match:
          any:
          - resources:
              kinds:
              - Namespace
        mutate:
          patchesJson6902: |
            - op: remove
              path: /metadata/labels/tier
      - name: label-2
        match:
          any:
          - resources:
              kinds:
              - Namespace
              namespaceSelector:
                matchLabels:
                  env: prod
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                fir: seen
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: item-0
      labels:
        team: a
        tier: front
        release: '2'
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
        team: a
        tier: front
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
        kubernetes.io/metadata.name: item-0
        release: '2'
        team: a
      annotations:
        oak: a
        trail: fir.
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
