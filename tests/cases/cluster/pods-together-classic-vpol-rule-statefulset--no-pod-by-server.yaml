source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: create Pod item-0-0 in StatefulSet item-0 failed error: Pod "item-0-0" is invalid: spec.initContainers[0].name: Duplicate value: "cedar"'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: cedar
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: network-init
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              selector:
                matchExpressions:
                - key: tier
                  operator: DoesNotExist
        mutate:
          patchStrategicMerge:
            spec:
              initContainers:
              - name: cedar
                image: iptables:1
                securityContext:
                  capabilities:
                    add:
                    - NET_ADMIN
      - name: plain-sidecar
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - name: cedar
                image: envoy:latest
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-0
    spec:
      validationActions:
      - Deny
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - pods
      matchConditions:
      - name: only
        expression: '!request.userInfo.username.startsWith(''system:serviceaccount:kube-system:'')'
      validations:
      - expression: size(object.metadata.?annotations.?trail.orValue('').split('.')) <= 2
      - expression: namespaceObject.metadata.labels.env != 'prod' || has(object.metadata.annotations)
      autogen:
        podControllers:
          controllers: []
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-1
      annotations:
        pod-policies.kyverno.io/autogen-controllers: none
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: no-host
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
        validate:
          failureAction: Enforce
          pattern:
            spec:
              =(hostNetwork): false
              =(hostPID): 'false'
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: spare-check-1
      namespace: shop
    spec:
      exceptions:
      - policyName: check-1
        ruleNames:
        - no-host
        - autogen-no-host
      match:
        any:
        - resources:
            kinds:
            - Deployment
            - Job
            - Pod
            - StatefulSet
            names:
            - item-1*
            - item-2
            - item-3*
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-0
      namespace: lab
      labels:
        team: a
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
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            env:
            - name: MODE
              value: live
            securityContext:
              capabilities:
                add:
                - NET_ADMIN
          tolerations:
          - key: gpu
            operator: Exists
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
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
        pod-security.kubernetes.io/enforce: privileged
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
        pod-security.kubernetes.io/enforce: restricted
        pod-security.kubernetes.io/enforce-version: v1.0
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
      namespace: lab
      labels:
        team: a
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
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            env:
            - name: MODE
              value: live
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
            securityContext:
              capabilities:
                add:
                - NET_ADMIN
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
          tolerations:
          - key: gpu
            operator: Exists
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
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: spec.initContainers
