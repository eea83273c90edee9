source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: create Claim data-item-2-0 for Pod item-2-0 in StatefulSet item-2 failed error: persistentvolumeclaims "data-item-2-0" is forbidden: maximum storage usage per PersistentVolumeClaim is 5Gi, but request is 6Gi'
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
    kind: StatefulSet
    metadata:
      name: item-2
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
            resources: {}
          automountServiceAccountToken: false
      volumeClaimTemplates:
      - metadata:
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 6Gi
  cluster: |
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: bounds
      namespace: shop
    spec:
      limits:
      - type: PersistentVolumeClaim
        min:
          storage: 1Gi
        max:
          storage: 5Gi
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
  outcome: mutated
  object:
    kind: StatefulSet
    apiVersion: apps/v1
    metadata:
      name: item-2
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
            oak: seen
        spec:
          containers:
          - name: c0
            image: nginx:1
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          automountServiceAccountToken: false
          securityContext: {}
          schedulerName: default-scheduler
      volumeClaimTemplates:
      - kind: PersistentVolumeClaim
        apiVersion: v1
        metadata:
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 6Gi
          volumeMode: Filesystem
        status:
          phase: Pending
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
  pod:
    refused: true
  reason: 5Gi
