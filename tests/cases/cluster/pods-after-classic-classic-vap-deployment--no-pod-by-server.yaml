source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: Pod "item-0-c56db7896-5r87h" is invalid: spec.containers[1].volumeMounts[0].name: Not found: "data"'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: alder
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: limits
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
              containers:
              - (name): '*'
                resources:
                  limits:
                    +(memory): 256Mi
      - name: plain-sidecar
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
          patchStrategicMerge:
            spec:
              containers:
              - name: alder
                image: envoy:latest
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: oak
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: reads-account
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        exclude:
          any:
          - resources:
              selector:
                matchExpressions:
                - key: job-name
                  operator: Exists
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                oak: '{{ serviceAccountNamespace }}/{{ serviceAccountName }}'
      - name: mount-claim
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): app
                volumeMounts:
                - name: data
                  mountPath: /oak
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check-0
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
          resources:
          - pods
      matchConditions:
      - name: only
        expression: has(object.metadata.ownerReferences)
      validations:
      - expression: request.name.startsWith('item-')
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
      - Warn
      paramRef:
        name: check-0-0
        parameterNotFoundAction: Deny
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: item-0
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
        spec:
          containers:
          - name: app
            image: nginx:1.27
            args:
            - --port=80
          nodeSelector:
            kubernetes.io/os: linux
          volumes:
          - name: host
            hostPath:
              path: /var/log
      minReadySeconds: 5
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
    kind: Deployment
    apiVersion: apps/v1
    metadata:
      name: item-0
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
        spec:
          volumes:
          - name: host
            hostPath:
              path: /var/log
              type: ''
          containers:
          - name: alder
            image: envoy:latest
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          - name: app
            image: nginx:1.27
            args:
            - --port=80
            resources:
              limits:
                memory: 256Mi
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          nodeSelector:
            kubernetes.io/os: linux
          securityContext: {}
          schedulerName: default-scheduler
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxUnavailable: 25%
          maxSurge: 25%
      minReadySeconds: 5
      revisionHistoryLimit: 10
      progressDeadlineSeconds: 600
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    refused: true
  reason: spec.containers
