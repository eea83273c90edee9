source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: daemonsets.apps "item-1" is forbidden: ValidatingAdmissionPolicy ''check'' with binding ''check'' denied request: failed expression: oldObject.metadata.annotations[''deprecated.daemonset.template.generation''] == ''1'' && object.metadata.annotations[''deprecated.daemonset.template.generation''] == ''2'''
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
      name: item-1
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
      minReadySeconds: 3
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
      name: item-1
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
  findings:
  - denied
  reason: check
