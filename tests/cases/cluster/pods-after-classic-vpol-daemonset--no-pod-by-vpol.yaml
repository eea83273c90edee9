source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: admission webhook "vpol.validate.kyverno.svc-fail" denied the request: Policy check-0 failed: CEL expression validation failed at index 0'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: pine
      annotations:
        pod-policies.kyverno.io/autogen-controllers: Deployment,CronJob
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: harden
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        preconditions:
          all:
          - key: '{{ request.object.metadata.labels.team || '''' }}'
            operator: Equals
            value: a
        mutate:
          patchStrategicMerge:
            spec:
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              containers:
              - (name): '*'
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
      - name: team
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
              labels:
                +(team): a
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
          resources:
          - pods
      validations:
      - expression: object.spec.securityContext.?runAsNonRoot.orValue(false) == true
      autogen:
        podControllers:
          controllers: []
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata:
      name: spare-check-0
      namespace: shop
    spec:
      policyRefs:
      - name: check-0
        kind: ValidatingPolicy
      matchConditions:
      - name: only
        expression: request.kind.kind != 'Pod'
  resources: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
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
            image: nginx:1.27
            args:
            - --port=80
            env:
            - name: MODE
              value: live
          nodeSelector:
            kubernetes.io/os: linux
          hostname: fixed
          securityContext:
            appArmorProfile:
              type: Unconfined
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
    kind: DaemonSet
    apiVersion: apps/v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        tier: front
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
            image: nginx:1.27
            args:
            - --port=80
            env:
            - name: MODE
              value: live
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          nodeSelector:
            kubernetes.io/os: linux
          securityContext:
            appArmorProfile:
              type: Unconfined
          hostname: fixed
          schedulerName: default-scheduler
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 1
          maxSurge: 0
      revisionHistoryLimit: 10
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: check-0
