source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: admission webhook "mpol.validate.kyverno.svc-fail-finegrained-pine" denied the request: Resource: shop/, Kind: Pod, Errors: [Policy pine: failed to evaluate policy: no such key: name]'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: alder
    spec:
      failurePolicy: Ignore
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
          - statefulsets
        objectSelector:
          matchLabels:
            team: a
      matchConditions:
      - name: only
        expression: object.metadata.name.startsWith('item-')
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/spec/template/spec/containers/-'', value: {''name'': ''alder'', ''image'': ''envoy''}}]'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/spec/template/metadata/labels/app'', value: ''alder''}]'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: fir
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: reads-metadata
        match:
          any:
          - resources:
              kinds:
              - Pod
              selector:
                matchExpressions:
                - key: tier
                  operator: DoesNotExist
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                fir: has {{ join(',', sort(keys(request.object.metadata))) }}
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: pine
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
      matchConditions:
      - name: only
        expression: has(object.metadata.ownerReferences)
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''pine'': string(object.metadata.name)}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''pine'': string(has(object.spec.affinity))}}}'
      autogen:
        podControllers:
          controllers:
          - statefulsets
          - jobs
          - deployments
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-1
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
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: nginx
            args:
            - --port=80
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          tolerations:
          - key: node.kubernetes.io/not-ready
            operator: Exists
            effect: NoExecute
            tolerationSeconds: 60
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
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
    kind: Deployment
    apiVersion: apps/v1
    metadata:
      name: item-1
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
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: nginx
            args:
            - --port=80
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
            securityContext:
              capabilities:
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
          schedulerName: default-scheduler
          tolerations:
          - key: node.kubernetes.io/not-ready
            operator: Exists
            effect: NoExecute
            tolerationSeconds: 60
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: pine
