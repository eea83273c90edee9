source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: deployments.apps "b" is forbidden: ValidatingAdmissionPolicy ''guard'' with binding ''guard'' denied request: sees true true true true 1 1'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: guard}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [apps]
          apiVersions: [v1]
          operations: [UPDATE]
          resources: [deployments]
      validations:
      - {expression: 'false', messageExpression: '"sees " + [string(object.metadata.uid == oldObject.metadata.uid),
          string(object.metadata.creationTimestamp == oldObject.metadata.creationTimestamp), string(object.metadata.resourceVersion
          == oldObject.metadata.resourceVersion), string(object.status == oldObject.status), string(object.metadata.?generation.orValue(0)),
          string(oldObject.metadata.?generation.orValue(0))].join(" ")'}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: guard}
    spec:
      policyName: guard
      validationActions: [Deny]
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: b
      namespace: shop
      labels:
        a: b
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
          automountServiceAccountToken: false
          containers:
          - name: app
            image: nginx:1.27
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
    kind: Deployment
    metadata:
      name: b
      namespace: shop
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
          automountServiceAccountToken: false
          containers:
          - name: app
            image: nginx:1.27
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - denied
  reason: 'ValidatingAdmissionPolicy ''guard'' with binding ''guard'' denied request: sees true true true true 1 1'
