source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "validate-policy.kyverno.svc" denied the request: path: spec.rules[0].mutate.targets.: auth check fails, additional privileges are required for the service account ''system:serviceaccount:kyverno:kyverno-background-controller'': system:serviceaccount:kyverno:kyverno-background-controller requires permissions update for resource apps/v1/Deployment in namespace lab'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: existing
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
              - DELETE
        mutate:
          targets:
          - apiVersion: apps/v1
            kind: Deployment
            name: '*'
            namespace: lab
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
      labels:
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
            tier: front
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
          tolerations:
          - key: gpu
            operator: Exists
          volumes:
          - name: cache
            emptyDir: {}
          automountServiceAccountToken: false
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: second
      namespace: shop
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
            image: nginx:1.27
            args:
            - --port=80
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
            resources:
              requests:
                cpu: 50m
          tolerations:
          - key: gpu
            operator: Exists
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: first
      namespace: lab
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
            image: ghcr.io/acme/api:latest
            args:
            - --port=80
            imagePullPolicy: Never
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        app.kubernetes.io/component: background-controller
    rules:
    - apiGroups:
      - apps
      resources:
      - deployments
      verbs:
      - list
      - watch
      - update
  request:
    operation: DELETE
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
