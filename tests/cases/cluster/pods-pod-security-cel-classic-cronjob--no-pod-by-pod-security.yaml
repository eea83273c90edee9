source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: pods "item-2-29000000-0-7vf7s" is forbidden: violates PodSecurity "restricted:v1.0": restricted volume types (volume "birch" uses restricted volume type "hostPath"), runAsNonRoot != true (pod or containers "setup", "app" must set securityContext.runAsNonRoot=true)'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: birch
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
          expression: 'Object{spec: Object.spec{volumes: [Object.spec.volumes{name: ''birch'', hostPath: Object.spec.volumes.hostPath{path: ''/var/log''}}]}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, resources: Object.spec.containers.resources{limits: {''memory'': ''256Mi''}}})}}'
      autogen:
        podControllers:
          controllers: []
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: elm
      annotations:
        pod-policies.kyverno.io/autogen-controllers: Job,Deployment,DaemonSet
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: node-affinity
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              affinity:
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                    - matchExpressions:
                      - key: kubernetes.io/os
                        operator: In
                        values:
                        - linux
      - name: fail-name
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                elm: '{{ request.object.metadata.name }}'
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: item-2
      namespace: lab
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
                image: nginx:1.27
                args:
                - --port=80
                env:
                - name: MODE
                  value: live
              initContainers:
              - name: setup
                image: nginx:1.27
              restartPolicy: Never
          completionMode: Indexed
          completions: 2
          backoffLimitPerIndex: 1
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
        pod-security.kubernetes.io/enforce: restricted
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
    kind: CronJob
    apiVersion: batch/v1
    metadata:
      name: item-2
      namespace: lab
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      schedule: '* * * * *'
      concurrencyPolicy: Allow
      suspend: false
      jobTemplate:
        metadata: {}
        spec:
          completions: 2
          backoffLimitPerIndex: 1
          template:
            metadata:
              labels:
                app: web
                tier: front
            spec:
              initContainers:
              - name: setup
                image: nginx:1.27
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
                imagePullPolicy: IfNotPresent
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
              restartPolicy: Never
              terminationGracePeriodSeconds: 30
              dnsPolicy: ClusterFirst
              securityContext: {}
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
  reason: restricted:v1.0
