source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "vpol.validate.kyverno.svc-fail" denied the request: Policy guard failed: the mode is fast'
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
          operations: [CREATE, UPDATE]
          resources: [configmaps]
      validations:
      - {expression: object.data.mode == "safe", messageExpression: '"the mode is " + object.data.mode'}
      - {expression: object.data.size() == 1, message: one key}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: shop
    data:
      mode: fast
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
  findings:
  - denied
  reason: 'Policy guard failed: the mode is fast'
