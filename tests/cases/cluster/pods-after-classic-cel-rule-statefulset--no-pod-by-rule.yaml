source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  no Pod: create Pod item-0-3 in StatefulSet item-0 failed error: admission webhook "validate.kyverno.svc-ignore" denied the request:

  resource Pod/shop/item-0-3 was blocked due to the following policies

  check-0:
    baseline: 'Validation rule ''baseline'' failed. It violates PodSecurity "baseline:latest": (Forbidden reason: forbidden AppArmor profile, field error list: [spec.securityContext.appArmorProfile.type is forbidden, forbidden values found: Unconfined])'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: oak
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: team-if-absent
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              annotations:
                owner: '*'
        exclude:
          any:
          - resources:
              selector:
                matchExpressions:
                - key: job-name
                  operator: Exists
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(team): b
      - name: limits
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): '*'
                resources:
                  limits:
                    +(memory): 256Mi
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: yew
    spec:
      failurePolicy: Ignore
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
          expression: 'Object{metadata: Object.metadata{annotations: {''yew'': has(object.metadata.labels) ? string(size(object.metadata.labels)) : ''none''}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
      annotations:
        pod-policies.kyverno.io/autogen-controllers: none
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: baseline
        match:
          any:
          - resources:
              kinds:
              - Pod
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          allowExistingViolations: false
          podSecurity:
            level: baseline
            version: latest
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-0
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
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: acme/worker:2
            args:
            - --port=80
            resources:
              requests:
                cpu: 50m
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                add:
                - CHOWN
                drop:
                - ALL
          volumes:
          - name: cache
            emptyDir: {}
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
            appArmorProfile:
              type: Unconfined
      volumeClaimTemplates:
      - metadata:
          name: cache
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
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
        team: a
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
            team: a
            tier: front
          annotations:
            owner: dev
        spec:
          volumes:
          - name: cache
            emptyDir: {}
          containers:
          - name: app
            image: acme/worker:2
            args:
            - --port=80
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
            securityContext:
              capabilities:
                add:
                - CHOWN
                drop:
                - ALL
              allowPrivilegeEscalation: false
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
            appArmorProfile:
              type: Unconfined
          schedulerName: default-scheduler
      volumeClaimTemplates:
      - kind: PersistentVolumeClaim
        apiVersion: v1
        metadata:
          name: cache
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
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
      ordinals:
        start: 3
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: check-0
