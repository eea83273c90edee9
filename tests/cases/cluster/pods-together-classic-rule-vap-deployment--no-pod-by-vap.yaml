source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Failed to create new replica set "item-0-58859c8d": replicasets.apps "item-0-58859c8d" is forbidden: ValidatingAdmissionPolicy ''check-1'' with binding ''check-1'' denied request: failed expression: variables.fine'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: oak
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: team
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                +(team): a
      - name: plain-sidecar
        match:
          any:
          - resources:
              kinds:
              - Pod
        preconditions:
          all:
          - key: '{{ request.object.metadata.ownerReferences[0].kind || '''' }}'
            operator: NotEquals
            value: Job
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - name: oak
                image: envoy:latest
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: team
        match:
          any:
          - resources:
              kinds:
              - Pod
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          allowExistingViolations: false
          cel:
            expressions:
            - expression: has(object.metadata.labels) && 'team' in object.metadata.labels
              message: It needs a team.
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
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - replicasets
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - jobs
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - daemonsets
      variables:
      - name: fine
        expression: size(object.spec.selector.?matchLabels.orValue({})) == 1
      validations:
      - expression: variables.fine
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-1
    spec:
      policyName: check-1
      validationActions:
      - Deny
      matchResources:
        namespaceSelector:
          matchLabels:
            env: prod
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
            image: nginx
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          - name: proxy
            image: nginx
            env:
            - name: MODE
              value: live
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          serviceAccountName: runner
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
      replicas: 2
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
          - name: oak
            image: envoy:latest
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
          - name: app
            image: nginx
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Always
            securityContext:
              capabilities:
                drop:
                - ALL
              allowPrivilegeEscalation: false
          - name: proxy
            image: nginx
            env:
            - name: MODE
              value: live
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
          serviceAccountName: runner
          serviceAccount: runner
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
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
  pod:
    refused: true
  reason: check-1
