source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "vpol.validate.kyverno.svc-fail" denied the request: Policy guard failed: sees true false Pending'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata: {name: guard}
    spec:
      validationActions: [Deny]
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [DELETE]
          resources: [pods]
      validations:
      - {expression: 'false', messageExpression: '"sees " + [string(has(oldObject.metadata.uid)), string(has(oldObject.metadata.deletionTimestamp)),
          string(oldObject.status.phase)].join(" ")'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: leaving, namespace: shop}
    spec:
      automountServiceAccountToken: false
      containers:
      - {name: app, image: 'nginx:1.27'}
  request:
    operation: DELETE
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
  - denied
  reason: 'Policy guard failed: sees true false Pending'
