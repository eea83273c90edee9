source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: pods "item-1-97lxf" is forbidden: cpu max limit to request ratio per Container is 2, but provided ratio is 2.005000'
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
      name: item-1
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
                cpu: 401m
          automountServiceAccountToken: false
  cluster: |
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: bounds
      namespace: shop
    spec:
      limits:
      - type: Container
        maxLimitRequestRatio:
          cpu: '2'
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
      name: item-1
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
          containers:
          - name: c0
            image: nginx:1
            resources:
              limits:
                cpu: 401m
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
