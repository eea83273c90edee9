source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - configmaps
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - replicasets
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''cel'': ''seen''}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: classic
    spec:
      background: false
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Pod
              - ConfigMap
              - ReplicaSet
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}classic.'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-5
      namespace: shop
    data:
      mode: test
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
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kyverno
      namespace: kyverno
    data:
      resourceFilters: '[ConfigMap,shop,*]'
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
  outcome: unchanged
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: item-5
      namespace: shop
    data:
      mode: test
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
