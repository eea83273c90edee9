source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: oak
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
          resources:
          - pods
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''oak.''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: oak
    spec:
      policyName: oak
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: pine
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        timeoutSeconds: 25
      rules:
      - name: trail-0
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
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}pine.'
    ---
    apiVersion: kyverno.io/v1
    kind: Policy
    metadata:
      name: fir
      namespace: shop
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: no-token-0
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              automountServiceAccountToken: false
      - name: append-toleration-1
        match:
          any:
          - resources:
              kinds:
              - Pod
              namespaceSelector:
                matchExpressions:
                - key: env
                  operator: Exists
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/tolerations/-
              value:
                key: fir
                operator: Exists
  resources: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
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
            tier: front
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            args:
            - --port=80
            imagePullPolicy: Never
            resources:
              requests:
                cpu: 50m
          - name: proxy
            image: nginx:1.27
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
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
    kind: DaemonSet
    apiVersion: apps/v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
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
            tier: front
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            args:
            - --port=80
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          - name: proxy
            image: nginx:1.27
            env:
            - name: MODE
              value: live
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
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
