source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: policy ''cedar'' with binding ''cedar'' denied request: expression ''Object{metadata: Object.metadata{labels: {''cedar'': string(object.metadata.labels.tier)}}}'' resulted in error: no such key: tier'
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
      - name: reads-labels
        match:
          any:
          - resources:
              kinds:
              - Job
        mutate:
          patchStrategicMerge:
            spec:
              template:
                metadata:
                  annotations:
                    pine: has {{ join(',', sort(keys(request.object.metadata.labels || `{}`))) }}
      - name: expires
        match:
          any:
          - resources:
              kinds:
              - Job
              operations:
              - CREATE
              - UPDATE
        exclude:
          any:
          - subjects:
            - kind: ServiceAccount
              name: replicaset-controller
              namespace: kube-system
        mutate:
          patchStrategicMerge:
            spec:
              +(ttlSecondsAfterFinished): 60
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: cedar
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
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cedar.''}}}'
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
      name: birch
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: reads-mounts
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
              annotations:
                birch: n{{ length(request.object.spec.containers[].volumeMounts[]) }}
      - name: merge-volume
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
              selector:
                matchExpressions:
                - key: tier
                  operator: DoesNotExist
        mutate:
          patchStrategicMerge:
            spec:
              volumes:
              - name: birch-config
                configMap:
                  name: settings
  resources: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: item-3
      namespace: shop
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
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: nginx
            args:
            - --port=80
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
          initContainers:
          - name: setup
            image: nginx
            args:
            - --port=80
            securityContext:
              capabilities:
                add:
                - CHOWN
                drop:
                - ALL
          nodeSelector:
            kubernetes.io/os: linux
          hostNetwork: true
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
    kind: ReplicaSet
    apiVersion: apps/v1
    metadata:
      name: item-3
      namespace: shop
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
          annotations:
            owner: dev
        spec:
          initContainers:
          - name: setup
            image: nginx
            args:
            - --port=80
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
            securityContext:
              capabilities:
                add:
                - CHOWN
                drop:
                - ALL
          containers:
          - name: app
            image: nginx
            args:
            - --port=80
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
          nodeSelector:
            kubernetes.io/os: linux
          hostNetwork: true
          securityContext: {}
          schedulerName: default-scheduler
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: cedar
