source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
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
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cel.''}}}'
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
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: item-2
      namespace: lab
      labels:
        tier: front
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            tier: front
        spec:
          containers:
          - name: app
            image: nginx:1.27
            args:
            - --port=80
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
          - name: proxy
            image: acme/worker:2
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
      excludeGroups: system:*,!system:masters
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
      name: system:serviceaccount:shop:deployer
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: writer
      namespace: shop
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
    kind: RoleBinding
    metadata:
      name: writer
      namespace: shop
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: writer
    subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: User
      name: system:serviceaccount:shop:deployer
  request:
    userInfo:
      username: system:serviceaccount:shop:deployer
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:shop
      - system:authenticated
    clusterRoles:
    - writer
    roles:
    - shop:writer
    defaults: true
    plugins: true
  setup:
    kubernetes: '1.34'
expect:
  outcome: unchanged
  object:
    kind: ReplicaSet
    apiVersion: apps/v1
    metadata:
      name: item-2
      namespace: lab
      labels:
        tier: front
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            tier: front
        spec:
          containers:
          - name: app
            image: nginx:1.27
            args:
            - --port=80
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          - name: proxy
            image: acme/worker:2
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
