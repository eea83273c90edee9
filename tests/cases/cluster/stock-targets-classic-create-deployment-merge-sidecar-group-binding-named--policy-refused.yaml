source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "validate-policy.kyverno.svc" denied the request: path: spec.rules[0].mutate.targets.: auth check fails, additional privileges are required for the service account ''system:serviceaccount:kyverno:kyverno-background-controller'': system:serviceaccount:kyverno:kyverno-background-controller requires permissions update for resource apps/v1/Deployment in namespace shop'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: existing
      namespace: shop
    spec:
      background: false
      rules:
      - name: existing
        match:
          any:
          - resources:
              kinds:
              - Service
              names:
              - trigger
              operations:
              - CREATE
        mutate:
          targets:
          - apiVersion: apps/v1
            kind: Deployment
            name: second
            namespace: shop
          patchStrategicMerge:
            spec:
              template:
                spec:
                  containers:
                  - name: existing
                    image: envoy
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: a
        tier: front
    spec:
      ports:
      - name: http
        port: 80
      selector:
        app: web
  cluster: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: first
      namespace: shop
      annotations:
        owner: ops
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: nginx
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: second
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: nginx:1.27
            resources:
              requests:
                cpu: 50m
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: first
      namespace: lab
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: b
            tier: front
        spec:
          containers:
          - name: app
            image: nginx
            imagePullPolicy: Never
          - name: proxy
            image: nginx:1.27
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
    rules:
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - get
      - list
      - watch
      - update
      resourceNames:
      - first
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: extra
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: extra
    subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: system:serviceaccounts:kyverno
  request:
    operation: CREATE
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
  invalid: true
  diagnostic: {code: invalid}
  reason: update
