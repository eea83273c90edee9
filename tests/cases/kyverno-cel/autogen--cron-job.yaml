source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{spec: Object.spec{hostname: "h"}}
  resources: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: web, namespace: default}
    spec:
      schedule: 0 * * * *
      jobTemplate:
        spec:
          template:
            metadata:
              labels: {app: web}
            spec:
              containers:
              - {name: app, image: 'nginx:1.27'}
              restartPolicy: Never
expect:
  outcome: mutated
  object:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: web
      namespace: default
    spec:
      jobTemplate:
        spec:
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
              - image: nginx:1.27
                name: app
              hostname: h
              restartPolicy: Never
      schedule: 0 * * * *
