source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating job: jobs.batch "item-0-29000000" is forbidden: ValidatingAdmissionPolicy ''check-0'' with binding ''check-0'' denied request: failed expression: size(object.metadata.?labels.orValue({})) <= params.spec.size'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: fir
    spec:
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
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, image: ''ghcr.io/acme/'' + c.name + '':1''})}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: birch
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: restart-never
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
            spec:
              restartPolicy: Never
      - name: reads-name
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                birch: '{{ request.object.metadata.name || ''none'' }}'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check-0
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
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
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - replicasets
        namespaceSelector:
          matchExpressions:
          - key: env
            operator: Exists
      validations:
      - expression: size(object.spec.selector.?matchLabels.orValue({})) == 1
      - expression: object.metadata.generation == 1
      - expression: size(object.metadata.?labels.orValue({})) <= params.spec.size
      paramKind:
        apiVersion: example.com/v1
        kind: Widget
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-0
    spec:
      policyName: check-0
      validationActions:
      - Deny
      - Audit
      paramRef:
        name: check-0-0
        parameterNotFoundAction: Allow
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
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
                team: a
                tier: front
            spec:
              containers:
              - name: app
                image: nginx
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
              - name: proxy
                image: nginx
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
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size:
                    type: integer
                    default: 1
                  color:
                    type: string
                  tags:
                    type: array
                    items:
                      type: string
                  engine:
                    type: object
                    properties:
                      mode:
                        type: string
                        default: auto
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: check-0-0
      namespace: shop
      labels:
        for: check-0
    spec:
      size: 5
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: check-0-1
      namespace: shop
      labels:
        for: check-0
    spec:
      size: 3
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
      name: item-0
      namespace: shop
      labels:
        team: a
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
          template:
            metadata:
              labels:
                app: web
                team: a
                tier: front
              annotations:
                birch: none
            spec:
              containers:
              - name: app
                image: ghcr.io/acme/app:1
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
                imagePullPolicy: Always
                securityContext:
                  capabilities:
                    drop:
                    - ALL
                  allowPrivilegeEscalation: false
              - name: proxy
                image: ghcr.io/acme/proxy:1
                resources: {}
                terminationMessagePath: /dev/termination-log
                terminationMessagePolicy: File
                imagePullPolicy: Always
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
  reason: check-0
