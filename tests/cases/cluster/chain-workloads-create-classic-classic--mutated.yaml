source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: birch
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: drop-resources-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchesJson6902: |
            - op: replace
              path: /spec/containers/0/resources
              value: {}
    ---
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: fir
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: env-everywhere-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          foreach:
          - list: request.object.spec.containers
            patchStrategicMerge:
              spec:
                containers:
                - name: '{{ element.name }}'
                  env:
                  - name: fir
                    value: '{{ element.name }}'
      - name: prefix-registry-1
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          foreach:
          - list: request.object.spec.containers
            patchStrategicMerge:
              spec:
                containers:
                - name: '{{ element.name }}'
                  image: fir.example/{{ element.image }}
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-2
      namespace: shop
      labels:
        team: a
        tier: front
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
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: mutated
  object:
    kind: StatefulSet
    apiVersion: apps/v1
    metadata:
      name: item-2
      namespace: shop
      labels:
        team: a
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
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: fir.example/ghcr.io/acme/api:latest
            env:
            - name: fir
              value: app
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      serviceName: ''
      podManagementPolicy: OrderedReady
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          partition: 0
      revisionHistoryLimit: 10
      persistentVolumeClaimRetentionPolicy:
        whenDeleted: Retain
        whenScaled: Retain
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
