source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mutate.kyverno.svc-fail" denied the request: mutation policy reader error: failed to apply policy reader rules [edit: variable substitution failed: failed to resolve found.data.mode at path /mutate/patchStrategicMerge/metadata/annotations/found: failed to retrieve config map for context entry found: failed to get configmap shop/absent : configmaps "absent" not found]'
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
      name: reads-absent
      namespace: shop
    data:
      source: absent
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
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: second
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    data:
      mode: live
      level: '1'
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      mode: test
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: extra
      namespace: shop
    rules:
    - apiGroups:
      - ''
      resources:
      - configmaps
      verbs:
      - get
      - list
      - watch
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: extra
      namespace: shop
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: extra
    subjects:
    - kind: ServiceAccount
      name: kyverno-admission-controller
      namespace: kyverno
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
  outcome: failed
  reason: absent
