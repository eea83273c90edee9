source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: reader
    spec:
      background: false
      failurePolicy: Fail
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                found: '{{ found.data.mode }}'
        context:
        - name: found
          configMap:
            name: '{{ request.object.data.source }}'
            namespace: '{{ request.namespace }}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-first
      namespace: shop
    data:
      source: first
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
      namespace: shop
      labels:
        team: a
      annotations:
        owner: ops
    data:
      mode: live
      level: '1'
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: second
      namespace: shop
      labels:
        team: b
      annotations:
        owner: ops
    data:
      mode: test
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
      namespace: lab
      labels:
        tier: front
      annotations:
        owner: ops
    data:
      mode: test
      level: '1'
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.authorization.k8s.io/aggregate-to-view: 'true'
    rules:
    - apiGroups:
      - ''
      resources:
      - configmaps
      verbs:
      - get
      - list
      - watch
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
        found: live
    data:
      source: first
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
