source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating job: Job.batch "item-1-29000000" is invalid: spec.template.spec.restartPolicy: Required value: valid values: "OnFailure", "Never"'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: yew
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - jobs
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/spec/template/metadata/labels/yew'', value: string(object.spec.backoffLimit)}]'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/spec/template/spec/restartPolicy'', value: ''Always''}]'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: elm
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: trail
        match:
          any:
          - resources:
              kinds:
              - Job
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}elm.'
      - name: indexed
        match:
          any:
          - resources:
              kinds:
              - Job
              operations:
              - CREATE
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
        mutate:
          patchStrategicMerge:
            spec:
              completionMode: Indexed
              completions: 1
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: item-1
      namespace: lab
      annotations:
        owner: ops
    spec:
      schedule: '* * * * *'
      jobTemplate:
        spec:
          template:
            metadata:
              labels:
                app: web
              annotations:
                owner: dev
            spec:
              containers:
              - name: app
                image: nginx:1.27
                args:
                - --port=80
                env:
                - name: MODE
                  value: live
                imagePullPolicy: Never
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
              restartPolicy: Never
              tolerations:
              - key: node.kubernetes.io/not-ready
                operator: Exists
                effect: NoExecute
                tolerationSeconds: 60
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
                sysctls:
                - name: net.ipv4.tcp_keepalive_time
                  value: '60'
        metadata:
          labels:
            team: a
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
    kind: CronJob
    apiVersion: batch/v1
    metadata:
      name: item-1
      namespace: lab
      annotations:
        owner: ops
    spec:
      schedule: '* * * * *'
      concurrencyPolicy: Allow
      suspend: false
      jobTemplate:
        metadata:
          labels:
            team: a
        spec:
          template:
            metadata:
              labels:
                app: web
              annotations:
                owner: dev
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
                imagePullPolicy: Never
                securityContext:
                  capabilities:
                    drop:
                    - ALL
                  allowPrivilegeEscalation: false
              restartPolicy: Never
              terminationGracePeriodSeconds: 30
              dnsPolicy: ClusterFirst
              securityContext:
                runAsNonRoot: true
                sysctls:
                - name: net.ipv4.tcp_keepalive_time
                  value: '60'
                seccompProfile:
                  type: RuntimeDefault
              schedulerName: default-scheduler
              tolerations:
              - key: node.kubernetes.io/not-ready
                operator: Exists
                effect: NoExecute
                tolerationSeconds: 60
      successfulJobsHistoryLimit: 3
      failedJobsHistoryLimit: 1
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: spec.template.spec.restartPolicy
