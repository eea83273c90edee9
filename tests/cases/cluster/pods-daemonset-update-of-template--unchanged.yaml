source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - UPDATE
          resources:
          - daemonsets
      validations:
      - expression: object.metadata.uid == oldObject.metadata.uid && oldObject.metadata.generation == 1 && object.metadata.generation == 2
      - expression: oldObject.metadata.annotations['deprecated.daemonset.template.generation'] == '1' && object.metadata.annotations['deprecated.daemonset.template.generation'] == '2'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check
    spec:
      policyName: check
      validationActions:
      - Deny
  resources: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: item-0
      namespace: shop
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
        spec:
          containers:
          - name: app
            image: nginx:2
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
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
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: item-0
      namespace: shop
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
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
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
        spec:
          containers:
          - name: app
            image: nginx:2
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
