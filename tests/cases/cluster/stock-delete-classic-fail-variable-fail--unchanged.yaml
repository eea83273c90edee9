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
      failurePolicy: Fail
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Secret
              - Deployment
              operations:
              - DELETE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                classic: '{{ request.object.metadata.labels.tier }}'
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-1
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
            image: ghcr.io/acme/api:latest
            imagePullPolicy: Never
          - name: proxy
            image: acme/worker:2
            args:
            - --port=80
            resources:
              requests:
                cpu: 50m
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
  outcome: unchanged
  object:
    kind: Deployment
    apiVersion: apps/v1
    metadata:
      name: item-1
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      replicas: 1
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
            image: ghcr.io/acme/api:latest
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          - name: proxy
            image: acme/worker:2
            args:
            - --port=80
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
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
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
