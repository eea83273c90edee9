source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: 'no Pod: Error creating: policy ''fir'' with binding ''fir'' denied request: expression ''object.metadata.name.startsWith(''item-'')'' resulted in error: no such key: name'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: yew
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: copies-owner
        match:
          any:
          - resources:
              kinds:
              - Job
              - DaemonSet
              - StatefulSet
        mutate:
          patchStrategicMerge:
            spec:
              template:
                metadata:
                  labels:
                    yew: '{{ request.object.metadata.annotations.owner || ''none'' }}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: fir
    spec:
      reinvocationPolicy: IfNeeded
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
        expression: object.metadata.name.startsWith('item-')
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{annotations: {''fir'': has(object.metadata.labels) ? string(size(object.metadata.labels)) : ''none''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: fir
    spec:
      policyName: fir
    ---
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: elm
    spec:
      failurePolicy: Ignore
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
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''remove'', path: ''/metadata/labels/app''}]'
      autogen:
        podControllers:
          controllers: []
  resources: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: item-5
      namespace: lab
      labels:
        team: a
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
            team: a
            tier: front
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: nginx:1.27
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
          tolerations:
          - key: node.kubernetes.io/not-ready
            operator: Exists
            effect: NoExecute
            tolerationSeconds: 60
          hostname: fixed
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          volumes:
          - name: host
            hostPath:
              path: /var/log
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
    kind: DaemonSet
    apiVersion: apps/v1
    metadata:
      name: item-5
      namespace: lab
      labels:
        team: a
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
            team: a
            tier: front
            yew: ops
          annotations:
            owner: dev
        spec:
          volumes:
          - name: host
            hostPath:
              path: /var/log
              type: ''
          containers:
          - name: app
            image: nginx:1.27
            env:
            - name: MODE
              value: live
            resources:
              requests:
                cpu: 50m
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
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
          hostname: fixed
          schedulerName: default-scheduler
          tolerations:
          - key: node.kubernetes.io/not-ready
            operator: Exists
            effect: NoExecute
            tolerationSeconds: 60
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
  reason: fir
