source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: cedar
    spec:
      reinvocationPolicy: IfNeeded
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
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
          matchLabels:
            env: prod
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''cedar'': string(object.spec.strategy.type)}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''cedar'': string(object.metadata.labels.tier)}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: cedar
    spec:
      policyName: cedar
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: yew
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: trail-0
        match:
          any:
          - resources:
              kinds:
              - Deployment
              selector:
                matchLabels:
                  team: a
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}yew.'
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
      - name: trail-0
        match:
          any:
          - resources:
              kinds:
              - Deployment
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}birch.'
      - name: fail-test-1
        match:
          any:
          - resources:
              kinds:
              - Deployment
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchesJson6902: |
            - op: test
              path: /metadata/labels/team
              value: a
            - op: add
              path: /metadata/labels/birch
              value: tested
      - name: trail-2
        match:
          any:
          - resources:
              kinds:
              - Deployment
              operations:
              - CREATE
              - UPDATE
              namespaceSelector:
                matchLabels:
                  env: prod
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}birch.'
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-0
      namespace: shop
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
            image: nginx
            args:
            - --port=80
          tolerations:
          - key: gpu
            operator: Exists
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
    kind: Deployment
    apiVersion: apps/v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        birch: tested
        team: a
      annotations:
        cedar: RollingUpdate
        owner: ops
        trail: birch.birch.yew.birch.birch.yew.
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
            image: nginx
            args:
            - --port=80
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
          tolerations:
          - key: gpu
            operator: Exists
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
