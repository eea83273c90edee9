source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: elm
      namespace: shop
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
          - UPDATE
          resources:
          - pods
        namespaceSelector:
          matchLabels:
            env: prod
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/spec/containers/0/image'', value: ''elm.example/'' + object.spec.containers[0].image}]'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: lab
      labels:
        team: a
        tier: front
        release: '2'
    spec:
      containers:
      - name: app
        image: nginx:1.27
        resources:
          requests:
            cpu: 50m
      tolerations:
      - key: gpu
        operator: Exists
      serviceAccountName: default
      automountServiceAccountToken: false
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
    operation: UPDATE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  oldObject: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: lab
      labels:
        team: a
        tier: front
    spec:
      containers:
      - name: app
        image: nginx:1.27
        resources:
          requests:
            cpu: 50m
      tolerations:
      - key: gpu
        operator: Exists
      serviceAccountName: default
      automountServiceAccountToken: false
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: unchanged
  object:
    kind: Pod
    apiVersion: v1
    metadata:
      name: item-0
      namespace: lab
      labels:
        release: '2'
        team: a
        tier: front
    spec:
      containers:
      - name: app
        image: nginx:1.27
        resources:
          requests:
            cpu: 50m
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      serviceAccountName: default
      serviceAccount: default
      automountServiceAccountToken: false
      securityContext: {}
      schedulerName: default-scheduler
      tolerations:
      - key: gpu
        operator: Exists
      - key: node.kubernetes.io/not-ready
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
