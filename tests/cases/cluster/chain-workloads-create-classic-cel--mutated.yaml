source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: oak
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: fail-test-0
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchesJson6902: |
            - op: test
              path: /metadata/labels/team
              value: a
            - op: add
              path: /metadata/labels/oak
              value: tested
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: birch
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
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
          expression: 'Object{spec: Object.spec{priorityClassName: ''high''}}'
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: item-1
      namespace: shop
      labels:
        tier: front
    spec:
      schedule: '* * * * *'
      jobTemplate:
        spec:
          template:
            metadata:
              labels:
                app: web
                tier: front
            spec:
              containers:
              - name: app
                image: nginx
                imagePullPolicy: Never
              automountServiceAccountToken: false
              restartPolicy: Never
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
    kind: CronJob
    apiVersion: batch/v1
    metadata:
      name: item-1
      namespace: shop
      labels:
        tier: front
    spec:
      schedule: '* * * * *'
      concurrencyPolicy: Allow
      suspend: false
      jobTemplate:
        metadata: {}
        spec:
          template:
            metadata:
              labels:
                app: web
                tier: front
            spec:
              containers:
              - name: app
                image: nginx
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
                imagePullPolicy: Never
              restartPolicy: Never
              terminationGracePeriodSeconds: 30
              dnsPolicy: ClusterFirst
              automountServiceAccountToken: false
              securityContext: {}
              schedulerName: default-scheduler
              priorityClassName: high
      successfulJobsHistoryLimit: 3
      failedJobsHistoryLimit: 1
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
