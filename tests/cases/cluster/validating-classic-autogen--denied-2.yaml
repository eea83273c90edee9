source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource CronJob/shop/web was blocked due to the following policies

  guard:
    autogen-cronjob-check: 'validation error: No latest. rule autogen-cronjob-check failed at path /spec/jobTemplate/spec/template/spec/containers/0/image/'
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
          message: No latest
          pattern:
            spec:
              containers:
              - {image: '!*:latest'}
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
  reason: 'validation error: No latest. rule autogen-cronjob-check failed at path /spec/jobTemplate/spec/template/spec/containers/0/image/'
