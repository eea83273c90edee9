source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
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
              labels:
                classic: seen
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: native
    spec:
      reinvocationPolicy: Never
      matchConditions:
      - name: only
        expression: request.operation != 'CONNECT'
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
          expression: 'Object{metadata: Object.metadata{labels: {''native'': ''seen''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: native
    spec:
      policyName: native
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-1
      namespace: shop
      annotations:
        owner: ops
    data:
      mode: live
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
      excludeRoles: '*:writer'
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: writer
    rules:
    - apiGroups:
      - ''
      - apps
      resources:
      - '*'
      verbs:
      - create
      - update
      - delete
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: writer
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: writer
    subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: User
      name: system:node:node-1
  request:
    userInfo:
      username: system:node:node-1
      groups:
      - system:nodes
      - system:authenticated
    clusterRoles:
    - writer
    defaults: true
    plugins: true
  setup:
    kubernetes: '1.34'
expect:
  outcome: mutated
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: item-1
      namespace: shop
      labels:
        classic: seen
        native: seen
      annotations:
        owner: ops
    data:
      mode: live
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
