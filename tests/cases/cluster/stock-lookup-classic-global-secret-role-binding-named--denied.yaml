source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mutate.kyverno.svc-fail" denied the request: mutation policy reader error: failed to apply policy reader rules [edit: variable substitution failed: failed to resolve found at path /mutate/patchStrategicMerge/metadata/annotations/found: failed to marshal APICall data for context entry found: failed to fetch entry key=shared]'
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
                found: '{{ found }}'
        context:
        - name: found
          globalReference:
            name: shared
            jmesPath: join(',', sort([].metadata.name))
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
    kind: Secret
    metadata:
      name: first
      namespace: shop
      labels:
        team: b
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: second
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
        tier: front
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
    rules:
    - apiGroups:
      - ''
      resources:
      - secrets
      verbs:
      - get
      - list
      - watch
      resourceNames:
      - first
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: extra
      namespace: shop
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: extra
    subjects:
    - kind: ServiceAccount
      name: kyverno-admission-controller
      namespace: kyverno
    ---
    apiVersion: kyverno.io/v2
    kind: GlobalContextEntry
    metadata:
      name: shared
    spec:
      kubernetesResource:
        group: ''
        version: v1
        resource: secrets
        namespace: shop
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
  reason: shared
