source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: pods "item-7-p2psd" is forbidden: violates PodSecurity "restricted:v1.18": allowPrivilegeEscalation != false (containers "setup", "app", "proxy" must set securityContext.allowPrivilegeEscalation=false), runAsNonRoot != true (pod or containers "setup", "app", "proxy" must set securityContext.runAsNonRoot=true)'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: fir
    spec:
      failurePolicy: Fail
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
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, resources: Object.spec.containers.resources{limits: {''memory'': ''256Mi''}}})}}'
      autogen:
        podControllers:
          controllers:
          - statefulsets
          - replicasets
          - deployments
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: birch
      annotations:
        pod-policies.kyverno.io/autogen-controllers: none
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: reads-hostname
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              names:
              - '*-0'
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): '*'
                env:
                - name: HOST
                  value: '{{ request.object.spec.hostname || ''none'' }}'
      - name: reads-request-name
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                birch: is-{{ request.name || 'none' }}
  resources: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: item-7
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
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: nginx:1.27
            args:
            - --port=80
          - name: proxy
            image: nginx:1.27
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
          initContainers:
          - name: setup
            image: nginx:1.27
            securityContext:
              capabilities:
                add:
                - NET_BIND_SERVICE
                drop:
                - ALL
      minReadySeconds: 5
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
        pod-security.kubernetes.io/enforce: restricted
        pod-security.kubernetes.io/enforce-version: v1.18
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
        pod-security.kubernetes.io/enforce: restricted
        pod-security.kubernetes.io/enforce-version: v1.28
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: shop
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: lab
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
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: unchanged
  object:
    kind: ReplicaSet
    apiVersion: apps/v1
    metadata:
      name: item-7
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      replicas: 1
      minReadySeconds: 5
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: b
            tier: front
          annotations:
            owner: dev
        spec:
          initContainers:
          - name: setup
            image: nginx:1.27
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
            securityContext:
              capabilities:
                add:
                - NET_BIND_SERVICE
                drop:
                - ALL
          containers:
          - name: app
            image: nginx:1.27
            args:
            - --port=80
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          - name: proxy
            image: nginx:1.27
            env:
            - name: MODE
              value: live
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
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
  pod:
    refused: true
  reason: restricted:v1.18
