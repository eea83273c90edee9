source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating job: policy ''fir'' with binding ''fir'' denied request: expression ''Object{metadata: Object.metadata{labels: {''fir'': string(object.metadata.labels.tier)}}}'' resulted in error: no such key: tier'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: pine
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: job-label
        match:
          any:
          - resources:
              kinds:
              - CronJob
        preconditions:
          all:
          - key: '{{ request.object.metadata.ownerReferences[0].kind || '''' }}'
            operator: NotEquals
            value: Job
        mutate:
          patchStrategicMerge:
            spec:
              jobTemplate:
                metadata:
                  labels:
                    team: b
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cedar
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - replicasets
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - statefulsets
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - daemonsets
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - jobs
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/cedar'', value: ''added''}]'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: fir
    spec:
      reinvocationPolicy: Never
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
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - daemonsets
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - statefulsets
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - deployments
        namespaceSelector:
          matchExpressions:
          - key: env
            operator: Exists
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''fir'': string(object.metadata.labels.tier)}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: fir
    spec:
      policyName: fir
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: item-2
      namespace: shop
      labels:
        tier: front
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
                tier: front
            spec:
              containers:
              - name: app
                image: acme/worker:2
                env:
                - name: MODE
                  value: live
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
              restartPolicy: Never
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
          completionMode: Indexed
          completions: 2
          backoffLimitPerIndex: 1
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
  outcome: mutated
  object:
    kind: CronJob
    apiVersion: batch/v1
    metadata:
      name: item-2
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      schedule: '* * * * *'
      concurrencyPolicy: Allow
      suspend: false
      jobTemplate:
        metadata:
          labels:
            team: b
        spec:
          completions: 2
          backoffLimitPerIndex: 1
          template:
            metadata:
              labels:
                app: web
                tier: front
            spec:
              containers:
              - name: app
                image: acme/worker:2
                env:
                - name: MODE
                  value: live
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
                imagePullPolicy: IfNotPresent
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
                seccompProfile:
                  type: RuntimeDefault
              schedulerName: default-scheduler
          completionMode: Indexed
      successfulJobsHistoryLimit: 3
      failedJobsHistoryLimit: 1
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: fir
