source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: StatefulSet.apps "item-3" is invalid: spec.template.spec.activeDeadlineSeconds: Forbidden: activeDeadlineSeconds in StatefulSet is not Supported'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: alder
      namespace: shop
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
        expression: '!has(object.metadata.generateName)'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{hostNetwork: false, hostPID: false}}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: elm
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
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{activeDeadlineSeconds: 600}}'
      autogen:
        podControllers:
          controllers:
          - replicasets
          - statefulsets
          - deployments
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-0
    spec:
      validationActions:
      - Deny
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
      matchConditions:
      - name: only
        expression: has(object.metadata.ownerReferences)
      validations:
      - expression: '!object.spec.?hostNetwork.orValue(false) && !has(object.spec.hostPID)'
      - expression: object.spec.containers.all(c, size(c.image.findAll('[.]example/')) < 2)
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata:
      name: spare-check-0
      namespace: shop
    spec:
      policyRefs:
      - name: check-0
        kind: ValidatingPolicy
      matchConditions:
      - name: only
        expression: request.kind.kind != 'Pod'
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-3
      namespace: shop
      labels:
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
            tier: front
        spec:
          containers:
          - name: app
            image: acme/worker:2
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          - name: proxy
            image: acme/worker:2
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                add:
                - NET_BIND_SERVICE
                drop:
                - ALL
          nodeSelector:
            kubernetes.io/os: linux
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
      volumeClaimTemplates:
      - metadata:
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
          storageClassName: fast
      replicas: 2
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
  findings:
  - schema
  reason: spec.template.spec.activeDeadlineSeconds
