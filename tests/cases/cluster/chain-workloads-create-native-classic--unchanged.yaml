source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: yew
    spec:
      reinvocationPolicy: Never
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
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''yew.''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: yew
    spec:
      policyName: yew
    ---
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: alder
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: append-sidecar-0
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              namespaceSelector:
                matchLabels:
                  env: prod
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/containers/-
              value:
                name: alder
                image: envoy:1
      - name: pull-if-absent-1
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
                +(imagePullPolicy): Always
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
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
            resources:
              requests:
                cpu: 50m
          - name: proxy
            image: ghcr.io/acme/api:latest
            args:
            - --port=80
            imagePullPolicy: Never
          initContainers:
          - name: setup
            image: ghcr.io/acme/api:latest
            args:
            - --port=80
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
          volumes:
          - name: cache
            emptyDir: {}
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
  outcome: unchanged
  object:
    kind: Deployment
    apiVersion: apps/v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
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
          volumes:
          - name: cache
            emptyDir: {}
          initContainers:
          - name: setup
            image: ghcr.io/acme/api:latest
            args:
            - --port=80
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          containers:
          - name: app
            image: nginx
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          - name: proxy
            image: ghcr.io/acme/api:latest
            args:
            - --port=80
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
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
