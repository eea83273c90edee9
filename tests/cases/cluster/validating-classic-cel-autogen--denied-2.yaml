source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource CronJob/shop/web was blocked due to the following policies

  guard:
    autogen-cronjob-check: 'expression ''object.spec.jobTemplate.spec.template.spec.containers.all(c, !c.image.endsWith(":latest")) && "app" in object.spec.jobTemplate.spec.template.metadata.labels'' resulted in error: no such key: labels'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: guard}
    spec:
      background: false
      rules:
      - name: check
        match:
          any:
          - resources:
              kinds: [Pod]
        validate:
          failureAction: Enforce
          cel:
            expressions:
            - {expression: 'object.spec.containers.all(c, !c.image.endsWith(":latest")) && "app" in object.metadata.labels',
              message: object.spec is loose}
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
                image: nginx:1.27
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
  reason: '''object.spec.jobTemplate.spec.template.spec.containers.all(c, !c.image.endsWith(":latest")) && "app" in object.spec.jobTemplate.spec.template.metadata.labels'''
