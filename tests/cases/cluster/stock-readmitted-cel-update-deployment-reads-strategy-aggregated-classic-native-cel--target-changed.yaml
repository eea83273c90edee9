source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: existing
    spec:
      evaluation:
        mutateExisting:
          enabled: true
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - services
      targetMatchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - deployments
          resourceNames:
          - first
      targetMatchConditions:
      - name: only
        expression: request.name == 'trigger'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''existing'': string(object.spec.strategy.type)}}}'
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
              - Deployment
              operations:
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}classic.'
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
          - apps
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - deployments
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''native.''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: native
    spec:
      policyName: native
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - deployments
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cel.''}}}'
      evaluation:
        skipBackgroundRequests: false
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: b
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
          - name: proxy
            image: nginx
            args:
            - --port=80
            imagePullPolicy: Never
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: second
      namespace: shop
      labels:
        team: b
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: b
        spec:
          containers:
          - name: app
            image: nginx:1.27
          initContainers:
          - name: setup
            image: ghcr.io/acme/api:latest
            imagePullPolicy: Never
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: first
      namespace: lab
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
            image: acme/worker:2
          - name: proxy
            image: acme/worker:2
            imagePullPolicy: Never
          automountServiceAccountToken: false
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: 'true'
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
  request:
    operation: UPDATE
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
    kind: Service
    apiVersion: v1
    metadata:
      name: trigger
      namespace: shop
      labels:
        team: b
        tier: front
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      selector:
        app: web
      type: ClusterIP
      sessionAffinity: None
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  targets:
  - kind: Deployment
    apiVersion: apps/v1
    metadata:
      name: first
      namespace: shop
      labels:
        tier: front
      annotations:
        existing: RollingUpdate
        owner: ops
        trail: native.cel.classic.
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
            image: ghcr.io/acme/api:latest
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          - name: proxy
            image: nginx
            args:
            - --port=80
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
  - kind: Deployment
    apiVersion: apps/v1
    metadata:
      name: first
      namespace: lab
      annotations:
        existing: RollingUpdate
        owner: ops
        trail: native.cel.classic.
    spec:
      replicas: 1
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
            image: acme/worker:2
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          - name: proxy
            image: acme/worker:2
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          automountServiceAccountToken: false
          securityContext: {}
          schedulerName: default-scheduler
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
