source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '400: admission webhook "vpol.validate.kyverno.svc-fail" denied the request: Policy guard failed: CEL expression validation failed at index 0'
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
          resources: [pods]
      autogen:
        podControllers:
          controllers: [cronjobs]
      validations:
      - {expression: 'object.spec.containers.all(c, !c.image.endsWith(":latest"))'}
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: web
      namespace: shop
    spec:
      schedule: 0 * * * *
      jobTemplate:
        spec:
          template:
            spec:
              automountServiceAccountToken: false
              containers:
              - name: app
                image: nginx:latest
              restartPolicy: Never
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
  reason: 'Policy guard failed: CEL expression validation failed at index 0'
