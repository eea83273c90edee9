source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: pods "item-3-0-txlr6" is forbidden: ValidatingAdmissionPolicy ''check-0'' with binding ''check-0'' denied request: failed expression: size(object.spec.?tolerations.orValue([])) < 3'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: birch
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: harden
        match:
          any:
          - resources:
              kinds:
              - Pod
        exclude:
          any:
          - resources:
              namespaces:
              - lab
        mutate:
          patchStrategicMerge:
            spec:
              securityContext:
                runAsNonRoot: true
                seccompProfile:
                  type: RuntimeDefault
              containers:
              - (name): '*'
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                    - ALL
      - name: non-root-if-absent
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
              securityContext:
                +(runAsNonRoot): true
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cedar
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
          resources:
          - pods
          resourceNames:
          - item-0
          - item-1
          - item-2-0
          - item-3-0
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, imagePullPolicy: ''Always''})}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''cedar'': string(size(object.spec.containers.filter(c, has(c.volumeMounts))))}}}'
      autogen:
        podControllers:
          controllers: []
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
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
        objectSelector:
          matchExpressions:
          - key: tier
            operator: DoesNotExist
      validations:
      - expression: object.spec.containers.all(c, size(c.image.findAll('[.]example/')) < 2)
      - expression: size(object.spec.?tolerations.orValue([])) < 3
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
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-3
      namespace: shop
      labels:
        team: a
    spec:
      template:
        metadata:
          labels:
            app: web
            team: a
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: acme/worker:2
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          - name: proxy
            image: nginx:1.27
            imagePullPolicy: Never
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              runAsNonRoot: false
          tolerations:
          - key: gpu
            operator: Exists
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
    kind: Job
    apiVersion: batch/v1
    metadata:
      name: item-3
      namespace: shop
      labels:
        team: a
    spec:
      parallelism: 1
      completions: 2
      backoffLimit: 6
      manualSelector: false
      template:
        metadata:
          labels:
            app: web
            team: a
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: acme/worker:2
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
            securityContext:
              capabilities:
                drop:
                - ALL
              allowPrivilegeEscalation: false
          - name: proxy
            image: nginx:1.27
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
            securityContext:
              capabilities:
                drop:
                - ALL
              runAsNonRoot: false
              allowPrivilegeEscalation: false
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          schedulerName: default-scheduler
          tolerations:
          - key: gpu
            operator: Exists
      completionMode: Indexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: check-0
