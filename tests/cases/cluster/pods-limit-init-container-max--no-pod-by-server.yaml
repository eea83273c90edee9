source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: pods "item-8-zg4wl" is forbidden: maximum cpu usage per Container is 1, but limit is 2'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: oak
    spec:
      background: false
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                oak: seen
  resources: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: item-8
      namespace: shop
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
          - name: c0
            image: nginx:1
            resources:
              requests:
                cpu: 200m
              limits:
                cpu: 200m
          automountServiceAccountToken: false
          initContainers:
          - name: i0
            image: nginx:1
            resources:
              requests:
                cpu: '1'
              limits:
                cpu: '2'
  cluster: |
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: bounds
      namespace: shop
    spec:
      limits:
      - type: Container
        min:
          cpu: 100m
        max:
          cpu: '1'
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
      name: item-8
      namespace: shop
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
          initContainers:
          - name: i0
            image: nginx:1
            resources:
              limits:
                cpu: '2'
              requests:
                cpu: '1'
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          containers:
          - name: c0
            image: nginx:1
            resources:
              limits:
                cpu: 200m
              requests:
                cpu: 200m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          automountServiceAccountToken: false
          securityContext: {}
          schedulerName: default-scheduler
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: cpu
