source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: pods "item-2-pt826" is forbidden: ValidatingAdmissionPolicy ''check-0'' with binding ''check-0'' denied request: failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: yew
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
      matchConditions:
      - name: only
        expression: '!request.userInfo.username.startsWith(''system:serviceaccount:kube-system:'')'
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{securityContext: Object.spec.securityContext{runAsUser: 0}}}'
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, image: ''ghcr.io/acme/'' + c.name + '':1''})}}'
      autogen:
        podControllers:
          controllers:
          - daemonsets
          - statefulsets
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
          - UPDATE
          resources:
          - pods
      validations:
      - expression: '!request.userInfo.username.endsWith('':job-controller'')'
      - expression: object.spec.containers[0].resources.requests.cpu != '1'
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
      paramRef:
        selector:
          matchLabels:
            for: check-0
        parameterNotFoundAction: Deny
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check-1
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
      variables:
      - name: fine
        expression: size(object.metadata.?annotations.?trail.orValue('').split('.')) <= 2
      validations:
      - expression: variables.fine
      - expression: oldObject == null || object.metadata.?labels.?release == oldObject.metadata.?labels.?release
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-1
    spec:
      policyName: check-1
      validationActions:
      - Deny
  resources: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: item-2
      namespace: lab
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
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          securityContext:
            runAsNonRoot: true
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
        pod-security.kubernetes.io/warn: restricted
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
        pod-security.kubernetes.io/warn: restricted
        pod-security.kubernetes.io/warn-version: latest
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
    kind: DaemonSet
    apiVersion: apps/v1
    metadata:
      name: item-2
      namespace: lab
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
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext:
            runAsUser: 0
            runAsNonRoot: true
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
  pod:
    refused: true
  reason: check-0
