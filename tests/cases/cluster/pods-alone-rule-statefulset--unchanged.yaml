source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: no-host-path
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              namespaceSelector:
                matchLabels:
                  env: prod
        validate:
          failureAction: Audit
          allowExistingViolations: false
          pattern:
            spec:
              =(volumes):
              - X(hostPath): 'null'
      - name: each-capability
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        validate:
          failureAction: Audit
          allowExistingViolations: false
          foreach:
          - list: request.object.spec.[initContainers, containers][]
            preconditions:
              all:
              - key: '{{ element.name }}'
                operator: NotEquals
                value: proxy
            deny:
              conditions:
                all:
                - key: '{{ element.securityContext.capabilities.add || `[]` }}'
                  operator: AnyNotIn
                  value:
                  - NET_BIND_SERVICE
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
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
        spec:
          containers:
          - name: app
            image: nginx:1.27
            imagePullPolicy: Never
          initContainers:
          - name: setup
            image: ghcr.io/acme/api:latest
            imagePullPolicy: Never
            resources:
              requests:
                cpu: 50m
      serviceName: web
      volumeClaimTemplates:
      - metadata:
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
          storageClassName: fast
      ordinals:
        start: 3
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
    kind: StatefulSet
    apiVersion: apps/v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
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
        spec:
          initContainers:
          - name: setup
            image: ghcr.io/acme/api:latest
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          containers:
          - name: app
            image: nginx:1.27
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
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
              storage: 1Gi
          storageClassName: fast
          volumeMode: Filesystem
        status:
          phase: Pending
      serviceName: web
      podManagementPolicy: OrderedReady
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          partition: 0
      revisionHistoryLimit: 10
      persistentVolumeClaimRetentionPolicy:
        whenDeleted: Retain
        whenScaled: Retain
      ordinals:
        start: 3
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    metadata:
      labels:
        app: web
        apps.kubernetes.io/pod-index: '3'
        controller-revision-hash: item-0-6465dfb45d
        statefulset.kubernetes.io/pod-name: item-0-3
        team: b
      annotations: {}
    spec:
      volumes:
      - name: data
        persistentVolumeClaim:
          claimName: data-item-0-3
      - name: kube-api-access-xxxxx
        projected:
          sources:
          - serviceAccountToken:
              expirationSeconds: 3607
              path: token
          - configMap:
              name: kube-root-ca.crt
              items:
              - key: ca.crt
                path: ca.crt
          - downwardAPI:
              items:
              - path: namespace
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
          defaultMode: 420
      initContainers:
      - name: setup
        image: ghcr.io/acme/api:latest
        resources:
          requests:
            cpu: 50m
        volumeMounts:
        - name: kube-api-access-xxxxx
          readOnly: true
          mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: Never
      containers:
      - name: app
        image: nginx:1.27
        resources: {}
        volumeMounts:
        - name: kube-api-access-xxxxx
          readOnly: true
          mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: Never
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      serviceAccountName: default
      serviceAccount: default
      securityContext: {}
      hostname: item-0-3
      subdomain: web
      schedulerName: default-scheduler
      tolerations:
      - key: node.kubernetes.io/not-ready
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
