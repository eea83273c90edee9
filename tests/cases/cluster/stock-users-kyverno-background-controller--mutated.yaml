source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: by-subject
    spec:
      background: false
      rules:
      - name: authenticated
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
            subjects:
            - kind: Group
              name: system:authenticated
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                authenticated: seen
      - name: group
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
            subjects:
            - kind: Group
              name: developers
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                group: seen
      - name: cluster-role
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
            clusterRoles:
            - writer
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                cluster-role: seen
      - name: role
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
            roles:
            - shop:writer
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                role: seen
    ---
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
          - configmaps
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''cel'': string(request.userInfo.username)}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: native
    spec:
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - configmaps
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''native'': string(request.userInfo.username)}}}'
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
      name: settings
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      mode: test
      level: '1'
  cluster: |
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
      name: system:serviceaccount:kyverno:kyverno-background-controller
  request:
    userInfo:
      username: system:serviceaccount:kyverno:kyverno-background-controller
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:kyverno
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
      name: settings
      namespace: shop
      labels:
        authenticated: seen
        cluster-role: seen
        team: a
        tier: front
      annotations:
        native: system:serviceaccount:kyverno:kyverno-background-controller
        owner: ops
    data:
      level: '1'
      mode: test
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
