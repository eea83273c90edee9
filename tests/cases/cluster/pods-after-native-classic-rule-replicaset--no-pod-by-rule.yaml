source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  no Pod: Error creating: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource Pod/shop/item-6-cs2rw was blocked due to the following policies

  check-0:
    each-variable: 'validation failure: validation failure: validation error: rule each-variable failed'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: cedar
    spec:
      reinvocationPolicy: Never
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
          expression: 'Object{spec: Object.spec{securityContext: Object.spec.securityContext{runAsNonRoot: true, seccompProfile: Object.spec.securityContext.seccompProfile{type: ''RuntimeDefault''}}, containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, securityContext: Object.spec.containers.securityContext{allowPrivilegeEscalation: false}})}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''team'': ''a''}}}'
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
      name: oak
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: drop-selected-label
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchesJson6902: |
            - op: remove
              path: /metadata/labels/app
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
      annotations:
        pod-policies.kyverno.io/autogen-controllers: Job,Deployment,StatefulSet
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      validationFailureAction: Enforce
      rules:
      - name: each-variable
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
        validate:
          foreach:
          - list: request.object.spec.containers
            foreach:
            - list: element.env || `[]`
              deny:
                conditions:
                  any:
                  - key: '{{ element.name }}'
                    operator: AnyIn
                    value:
                    - MODE
                    - JOB_*
      - name: baseline
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              namespaceSelector:
                matchLabels:
                  env: prod
        validate:
          podSecurity:
            level: baseline
            version: latest
  resources: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: item-6
      namespace: shop
      labels:
        team: a
    spec:
      selector:
        matchExpressions:
        - key: app
          operator: Exists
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
            image: ghcr.io/acme/api:latest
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
            ports:
            - containerPort: 80
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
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
  outcome: unchanged
  object:
    kind: ReplicaSet
    apiVersion: apps/v1
    metadata:
      name: item-6
      namespace: shop
      labels:
        team: a
    spec:
      replicas: 2
      selector:
        matchExpressions:
        - key: app
          operator: Exists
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
            image: ghcr.io/acme/api:latest
            ports:
            - containerPort: 80
              protocol: TCP
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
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
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: check-0
